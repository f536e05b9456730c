import { homeFolder, readState } from './home.js';
import { isAlive } from './processes.js';
import type { Notify } from './programs.js';
import { ensureStack, type ServerName } from './stack.js';

export interface Addresses {
  databaseUrl: string;
  /** Undefined where Temporal's own variables say how to connect. */
  privateTemporal: string | undefined;
  /** The base of links into the UI's namespace, where it is known and up. */
  temporalUi: string | null;
}

/** The servers that the environment names, or else the private ones, which are started if they are `needed`. */
export async function findServers(needed: ServerName[], notify: Notify): Promise<Addresses> {
  const { PROCTOR_DATABASE_URL, TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, PROCTOR_TEMPORAL_UI } = process.env;
  const given = { postgres: PROCTOR_DATABASE_URL, temporal: TEMPORAL_ADDRESS };
  const own = needed.filter((name) => !given[name]);
  const { postgres, temporal } =
    own.length > 0 ? await ensureStack(own, notify) : TEMPORAL_ADDRESS ? {} : await readState(homeFolder());

  const privateUi =
    !TEMPORAL_ADDRESS && isAlive(temporal?.process) ? `http://127.0.0.1:${temporal.uiPort}` : undefined;
  const ui = PROCTOR_TEMPORAL_UI?.replace(/\/$/, '') || privateUi;
  const namespace = (TEMPORAL_ADDRESS && TEMPORAL_NAMESPACE) || 'default';
  return {
    databaseUrl:
      PROCTOR_DATABASE_URL ||
      `postgres://proctor:${postgres?.password}@127.0.0.1:${postgres?.port}/postgres?sslmode=disable`,
    privateTemporal: TEMPORAL_ADDRESS ? undefined : `127.0.0.1:${temporal?.port}`,
    temporalUi: ui ? `${ui}/namespaces/${encodeURIComponent(namespace)}` : null,
  };
}
