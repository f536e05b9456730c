import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { messageOf, SetupError } from '../../schemas/errors.js';
import { sha256 } from '../../schemas/hash.js';
import { lastLines } from './processes.js';

export const run = promisify(execFile);
export type Notify = (message: string) => void;

const INSTALLED = '.installed';

async function onPath(name: string): Promise<readonly string[]> {
  return (await which(name, { all: true, nothrow: true })) ?? [];
}

/** Installs a conda-forge package in `prefix`. False where no conda client is at hand. */
async function installFromConda(prefix: string, spec: string, notify: Notify): Promise<boolean> {
  const [client] = (await Promise.all(['micromamba', 'mamba', 'conda'].map(onPath))).flat();
  if (!client) return false;
  notify(`Installing ${spec} from conda-forge in ${prefix} (once)...`);
  await rm(prefix, { recursive: true, force: true });
  await mkdir(dirname(prefix), { recursive: true });
  try {
    await run(
      client,
      [
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        prefix,
        '--override-channels',
        '--channel',
        'conda-forge',
        spec,
      ],
      { maxBuffer: 1 << 26 },
    );
  } catch (error) {
    notify(`That failed: ${lastLines(messageOf(error))}`);
    return false;
  }
  await writeFile(join(prefix, INSTALLED), spec);
  return true;
}

export async function findTemporal(home: string, notify: Notify): Promise<string> {
  const prefix = join(home, 'programs', 'temporal');
  const [installed] = await onPath('temporal');
  if (installed) return installed;
  if (existsSync(join(prefix, INSTALLED)) || (await installFromConda(prefix, 'temporalio-cli', notify)))
    return join(prefix, 'bin', 'temporal');
  const downloaded = await downloadTemporal(join(home, 'programs', 'temporal-download'), notify);
  if (downloaded) return downloaded;
  const line =
    process.platform === 'darwin'
      ? 'brew install temporal'
      : 'curl -sSf https://temporal.download/cli.sh | sh';
  throw new SetupError(
    `The Temporal CLI is not installed. Install it, and put it on the PATH:\n  ${line}\nOr set TEMPORAL_ADDRESS to use your own server.`,
  );
}

/** The SDK downloads the CLI only as part of starting a test server, so one is started and stopped. */
async function downloadTemporal(folder: string, notify: Notify): Promise<string | undefined> {
  await mkdir(folder, { recursive: true });
  const find = async (): Promise<string | undefined> =>
    (await readdir(folder)).find((name) => !name.endsWith('.downloading'));
  if (!(await find())) {
    notify('Downloading the Temporal CLI (once)...');
    try {
      const { TestWorkflowEnvironment } = await import('@temporalio/testing');
      const server = await TestWorkflowEnvironment.createLocal({
        server: { executable: { type: 'cached-download', downloadDir: folder } },
      });
      await server.teardown();
    } catch (error) {
      notify(`That failed: ${lastLines(messageOf(error))}`);
    }
  }
  const name = await find();
  return name && join(folder, name);
}

/** Whether a user who owns none of the path may enter all of it. */
export async function isOpenToAll(path: string): Promise<boolean> {
  const mode = (await stat(path).catch(() => undefined))?.mode ?? 0o001;
  return (mode & 0o001) !== 0 && (dirname(path) === path || isOpenToAll(dirname(path)));
}

async function majorOf(folder: string): Promise<string | undefined> {
  if (!existsSync(join(folder, 'initdb'))) return undefined;
  const version = await run(join(folder, 'postgres'), ['--version']).catch(() => undefined);
  return /\) (\d+)/.exec(version?.stdout ?? '')?.[1];
}

async function versionFolders(parent: string, pattern: RegExp): Promise<string[]> {
  const names = (await readdir(parent).catch(() => [])).filter((name) => pattern.test(name));
  return names
    .sort()
    .reverse()
    .map((name) => join(parent, name, 'bin'));
}

/**
 * The folder of PostgreSQL's programs: of the version `major` where a cluster exists. Under root they run as another
 * user, who must be able to reach them; so in a closed home they are installed under /var/lib instead.
 */
export async function findPostgres(
  home: string,
  major: string | undefined,
  asOtherUser: boolean,
  notify: Notify,
): Promise<string> {
  const closed = asOtherUser && !(await isOpenToAll(home));
  const prefix = closed
    ? join('/var/lib/proctor', sha256(home).slice(0, 12), 'postgresql')
    : join(home, 'programs', 'postgresql');
  const configured = await run('pg_config', ['--bindir']).catch(() => undefined);
  const candidates = [
    ...(await Promise.all((await onPath('postgres')).map(async (path) => dirname(await realpath(path))))),
    ...(configured ? [configured.stdout.trim()] : []),
    ...(existsSync(join(prefix, INSTALLED)) ? [join(prefix, 'bin')] : []),
    ...(await versionFolders('/usr/lib/postgresql', /^\d+$/)),
    ...(await versionFolders('/opt/homebrew/opt', /^postgresql@/)),
  ];
  for (const folder of candidates) {
    const found = await majorOf(folder);
    const fits = major ? found === major : Number(found) >= 14;
    if (fits && (!asOtherUser || (await isOpenToAll(folder)))) return folder;
  }
  if (await installFromConda(prefix, major ? `postgresql=${major}` : 'postgresql', notify))
    return join(prefix, 'bin');

  const line =
    process.platform === 'darwin'
      ? `brew install postgresql@${major ?? 17}`
      : existsSync('/etc/debian_version')
        ? `sudo apt-get install postgresql${major ? `-${major}` : ''}`
        : 'sudo dnf install postgresql-server';
  const what = major
    ? `The database in ${home} was made by PostgreSQL ${major}, which is not installed`
    : 'PostgreSQL 14 or later is not installed';
  throw new SetupError(
    `${what}. Install it:\n  ${line}\nOr set PROCTOR_DATABASE_URL to use your own server.`,
  );
}
