import { Socket } from 'node:net';

// Loaded into promptfoo, which calls home even when told not to.
const { connect } = Socket.prototype;
Socket.prototype.connect = function (this: Socket, ...args: unknown[]) {
  const [first, second] = args.flat();
  const host = typeof first === 'object' ? (first as { host?: string }).host : second;
  if (typeof host !== 'string' || host === '127.0.0.1') return Reflect.apply(connect, this, args);
  // The caller listens for errors only once this has returned.
  setImmediate(() => this.destroy(new Error(`${host} is not loopback`)));
  return this;
};
