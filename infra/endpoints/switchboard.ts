import { EventEmitter } from 'node:events';
import { type Endpoint, SIMULATED } from '../../schemas/endpoint.js';
import type { Simulation } from '../../schemas/simulation.js';
import type { Database } from '../postgres/database.js';
import type { Presence } from '../postgres/presence.js';
import { EndpointClient, type Outcome } from './client.js';
import { Gate } from './gate.js';
import { Health } from './health.js';
import { Line, type LineParts } from './line.js';
import { type SimulatedEndpoint, startSimulatedEndpoint } from './simulated/server.js';

interface CallEvents {
  sent: [endpoint: Endpoint];
  ended: [endpoint: Endpoint, outcome: Outcome];
}

/** This process's endpoints: a gate for each, shared by all its callers. */
export class Switchboard extends EventEmitter<CallEvents> {
  private readonly known = new Map<string, { gate: Gate; health: Health }>();
  private simulated: Promise<SimulatedEndpoint> | undefined;

  constructor(
    private readonly db: Database,
    private readonly presence: Presence,
    private readonly simulation: Simulation,
  ) {
    super();
  }

  /** Opens a line to an endpoint for the length of `work`, with this entry's limits in use. */
  async use<Value>(
    endpoint: Endpoint,
    caller: Pick<LineParts, 'signal' | 'mayCall'>,
    work: (line: Line) => Promise<Value>,
  ): Promise<Value> {
    const { gate, health } = this.sharedBy(endpoint.id);
    const client = new EndpointClient(endpoint, await this.addressOf(endpoint));
    const observe = (outcome: Outcome | null): void =>
      void (outcome ? this.emit('ended', endpoint, outcome) : this.emit('sent', endpoint));
    return gate.within(endpoint, caller.signal, () =>
      work(new Line({ ...caller, client, gate, health, observe })),
    );
  }

  holdMs(endpoint: Endpoint): number {
    return this.sharedBy(endpoint.id).gate.holdMs;
  }

  async close(): Promise<void> {
    await (await this.simulated)?.close();
  }

  private sharedBy(id: string): { gate: Gate; health: Health } {
    let shared = this.known.get(id);
    if (!shared) {
      const gate = new Gate(this.db, this.presence, id);
      shared = { gate, health: new Health(this.db, gate, id) };
      this.known.set(id, shared);
    }
    return shared;
  }

  private async addressOf(endpoint: Endpoint): Promise<string> {
    if (endpoint.baseUrl !== SIMULATED) return endpoint.baseUrl;
    this.simulated ??= startSimulatedEndpoint({ simulation: this.simulation });
    return (await this.simulated).url;
  }
}
