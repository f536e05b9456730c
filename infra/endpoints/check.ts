import { setTimeout as sleep } from 'node:timers/promises';
import type { Params } from '../../schemas/fields.js';
import { type EndpointClient, type Outcome, requestSettings } from './client.js';
import { type Fault, OUTPUT_LIMITS } from './faults.js';

export const CHECK_PROMPT = 'Reply with the word OK.';
const CHECK_TOKENS = 16;
const CHECK_TRIES = 4;

/** Limits the reply under whichever name the real requests use, or else under `fallback`. */
function tiny(client: EndpointClient, params: Params, fallback: string): EndpointClient {
  const real = requestSettings(client.endpoint, params);
  const names = OUTPUT_LIMITS.filter((name) => name in real);
  const limits = Object.fromEntries(
    (names.length > 0 ? names : [fallback]).map((name) => [name, CHECK_TOKENS]),
  );
  return client.with(limits);
}

/** One tiny call with the parameters of the real ones, and its fault if any. `send` puts it through the endpoint's limits. */
export async function tinyCall(
  client: EndpointClient,
  params: Params,
  send: (call: () => Promise<Outcome>) => Promise<Outcome>,
): Promise<Fault | undefined> {
  const ask = (limit: string): Promise<Outcome> =>
    send(() => tiny(client, params, limit).ask({ prompt: CHECK_PROMPT, params }));
  const outcome = await ask('max_tokens');
  const ownLimitRejected =
    outcome.fault?.kind === 'rejected' &&
    outcome.fault.parameter === 'max_tokens' &&
    !('max_tokens' in requestSettings(client.endpoint, params));
  const { fault } = ownLimitRejected ? await ask('max_completion_tokens') : outcome;
  // A reasoning model may refuse to stop after so few tokens, which shows that it is there.
  return fault?.kind === 'refused' || /could not finish the message/i.test(fault?.message ?? '')
    ? undefined
    : fault;
}

/** Repeats a check while its fault may pass. Throttling is none: it shows that address, key and model are right. */
export async function lastingFault(
  check: (before: Fault | undefined) => Promise<Fault | undefined>,
): Promise<Fault | undefined> {
  let fault: Fault | undefined;
  for (let tries = 1; ; tries++) {
    fault = await check(fault);
    if (fault?.kind === 'throttled') return undefined;
    if (fault?.kind !== 'flaky' || fault.cause === 'time-out' || tries === CHECK_TRIES) return fault;
    await sleep(100 * tries);
  }
}
