import { chromium } from 'playwright-core';
import which from 'which';

/** The installed Chromium, kept from talking to anything by itself. A missing one fails the tests. */
export async function launchChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const executablePath =
    process.env.PROCTOR_TEST_CHROMIUM ??
    names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error('Install Chromium, or name its program in PROCTOR_TEST_CHROMIUM.');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
