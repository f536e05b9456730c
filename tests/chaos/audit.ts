import type { Queryable } from '../../infra/postgres/database.js';
import type { Blow } from './fleet.js';
import { itemIn, type Logged } from './unreliable-endpoint.js';

/** A thawed worker may still send the calls that had passed its limits when it froze. */
const THAW_MS = 1000;
/** A reply may wait this long in a worker for PostgreSQL to come back. */
const IN_HAND_MS = 20_000;

const keyOf = (call: { model: string; item: string | null }) => `${call.model} ${call.item}`;

/** The calls that no frozen worker had in flight. */
export function accountable(log: Logged[], blows: Blow[]) {
  return log.filter(
    (call) =>
      !blows.some(
        ({ worker, frozen, from, until }) =>
          frozen && worker === call.worker && call.ended >= from && call.began <= until + THAW_MS,
      ),
  );
}

export function mostInFlight(calls: Logged[]) {
  const events = calls.flatMap(({ began, ended }) => [
    { at: began, change: 1 },
    { at: ended, change: -1 },
  ]);
  let [flying, most] = [0, 0];
  for (const { change } of events.sort((a, b) => a.at - b.at || a.change - b.change))
    most = Math.max(most, (flying += change));
  return most;
}

/**
 * Calls that came after their item's answer or verdict was in PostgreSQL, apart from those that repeat a call which a
 * frozen worker had in flight: it may thaw and store its reply while the item waits in another worker.
 */
export async function askedAfterStoring(db: Queryable, campaign: string, log: Logged[], blows: Blow[]) {
  const stored = await db.rows<{ model: string; prompt: string; hash: string | null; at: Date }>(
    `select coalesce(s.marker, r.model) as model, i.prompt, i.prompt_hash as hash, s.created_at as at
     from (select run, position, null as marker, created_at from answers
           union all select run, position, marker, created_at from marks where kind = 'judge') s
     join runs r on r.id = s.run join benchmarks b on b.id = r.benchmark
     join items i on i.benchmark = b.id and i.position = s.position where b.campaign = $1`,
    [campaign],
  );
  const storedAt = new Map(
    stored.map(({ model, prompt, hash, at }) => [
      keyOf({ model, item: hash ?? itemIn(prompt) }),
      at.getTime(),
    ]),
  );
  // An item that can't be found counts against Proctor, so that the check can't pass by matching nothing.
  const stamp = (call: Logged) => storedAt.get(keyOf(call)) ?? 0;
  const late = accountable(log, blows).filter((call) => call.item !== null && call.began > stamp(call));
  const heldFrozen = (first: Logged) =>
    blows.some(
      ({ worker, frozen, from, until }) =>
        frozen && worker === first.worker && first.began <= until + THAW_MS && stamp(first) >= from,
    );
  const unexplained = late.filter(
    (call) =>
      !log.some((first) => first.outcome === 'reply' && keyOf(first) === keyOf(call) && heldFrozen(first)),
  );
  return { all: late.length, unexplained: unexplained.length };
}

/** Replies that were sent and then asked for again, by whether their worker was struck as it held them. */
export function repliesBoughtAgain(log: Logged[], blows: Blow[]) {
  const replies = new Map<string, Logged[]>();
  for (const call of log.filter(({ item, outcome }) => item !== null && outcome === 'reply'))
    replies.set(keyOf(call), [...(replies.get(keyOf(call)) ?? []), call]);
  const struck = ({ worker, began, ended }: Logged) =>
    blows.some(
      (blow) => blow.worker === worker && began <= blow.until + THAW_MS && ended >= blow.from - IN_HAND_MS,
    );
  const repeated = [...replies.values()].filter((calls) => calls.length > 1);
  const sum = (of: (calls: Logged[]) => number) => repeated.reduce((total, calls) => total + of(calls), 0);
  return {
    all: sum((calls) => calls.length - 1),
    unexplained: sum((calls) => Math.max(0, calls.filter((call) => !struck(call)).length - 1)),
  };
}
