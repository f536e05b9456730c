import { randomInt } from 'node:crypto';
import getPort, { clearLockedPorts } from 'get-port';

/**
 * The usual port if it is free. Others lie below those that the system hands to outgoing connections, so that a
 * server that restarts gets its own back, and the workers find it again.
 */
export function freePort(usual?: number): Promise<number> {
  clearLockedPorts();
  const others = Array.from({ length: 20 }, () => randomInt(15_000, 30_000));
  return getPort({ host: '127.0.0.1', port: usual === undefined ? others : [usual, ...others] });
}
