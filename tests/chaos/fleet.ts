import { setTimeout as sleep } from 'node:timers/promises';
import { readState } from '../../infra/local/home.js';
import { stopServer } from '../../infra/local/processes.js';
import { ensureStack, type ServerName } from '../../infra/local/stack.js';
import { pick, type Random } from '../../schemas/random.js';
import { type Started, startCli } from '../support/cli.js';
import { killServer } from '../support/private-home.js';
import type { TestStack } from '../support/stack.js';

export const FAULTS = ['kill', 'short freeze', 'long freeze', 'postgres', 'temporal', 'kill'] as const;
/** A long freeze outlasts a worker's lease, so that its work goes to others while it still holds replies. */
const FREEZE_MS = { 'short freeze': 4000, 'long freeze': 14_000 };

export interface Blow {
  worker: string;
  from: number;
  until: number;
  frozen: boolean;
}

/** Workers on a private stack, and the means to hurt them and it. */
export class Fleet {
  readonly blows: Blow[] = [];
  /** Workers that ended without being killed, with their last words. */
  readonly crashes: string[] = [];
  private readonly awake = new Map<string, Started>();
  private started = 0;

  constructor(
    private readonly stack: TestStack,
    private readonly random: Random,
  ) {}

  command(args: string[], key = 'operator') {
    const { home, path } = this.stack;
    return startCli(args, { PROCTOR_HOME: home, PATH: path, CHAOS_KEY: key }, home);
  }

  addWorker() {
    const name = `worker-${++this.started}`;
    const worker = this.command(['worker'], name);
    this.awake.set(name, worker);
    void worker.finished.then(({ code, stderr }) => {
      if (code === null) return;
      this.crashes.push(stderr.slice(-600));
      this.awake.delete(name);
      this.addWorker();
    });
  }

  async strike(fault: (typeof FAULTS)[number]) {
    if (fault === 'postgres' || fault === 'temporal') return this.restart(fault);
    const working = () => [...this.awake].filter(([, { output }]) => output.stderr.includes('worker ready'));
    while (working().length === 0) await sleep(100);
    const [name, worker] = pick(working(), this.random);
    this.awake.delete(name);
    const [from, frozen] = [Date.now(), fault !== 'kill'];
    this.blows.push({ worker: name, from, until: from + (frozen ? FREEZE_MS[fault] : 0), frozen });
    worker.child.kill(frozen ? 'SIGSTOP' : 'SIGKILL');
    if (!frozen) return this.addWorker();
    setTimeout(() => {
      worker.child.kill('SIGCONT');
      this.awake.set(name, worker);
    }, FREEZE_MS[fault]);
  }

  private async restart(server: ServerName) {
    const { home, path } = this.stack;
    if (this.random() < 0.5) await killServer(home, server);
    else await stopServer((await readState(home))[server]!.process, 'SIGINT');
    await sleep(this.random() * 3000);
    process.env.PATH = path;
    await ensureStack([server], () => {}, home);
  }
}
