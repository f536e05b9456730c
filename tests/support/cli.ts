import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../infra/files/package-root.js';

export type Environment = Record<string, string | undefined>;

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Stdout, parsed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly json: any;
}

export interface Started {
  child: ChildProcess;
  /** So far. */
  output: { stdout: string; stderr: string };
  finished: Promise<Finished>;
}

const alive = new Set<Started>();

/** Starts the built command. */
export const startCli = (args: string[], env: Environment, cwd: string) =>
  startProgram(process.execPath, [packagePath('dist', 'cli', 'main.js'), ...args], env, cwd);

/** It sees none of the developer's own Proctor or Temporal settings. */
export function startProgram(program: string, args: string[], env: Environment, cwd: string): Started {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PROCTOR|TEMPORAL)_/.test(name));
  const child = spawn(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const finished = new Promise<Finished>((resolve) =>
    child.on('close', (code) => {
      alive.delete(started);
      const json = () => {
        if (!output.stdout)
          throw new Error(`${args.join(' ')} printed nothing (exit ${code}):\n${output.stderr}`);
        return JSON.parse(output.stdout);
      };
      resolve(Object.defineProperty({ code, ...output }, 'json', { get: json }) as Finished);
    }),
  );
  const started = { child, output, finished };
  alive.add(started);
  return started;
}

export async function killCommands() {
  for (const { child } of alive) child.kill('SIGKILL');
  await Promise.all([...alive].map(({ finished }) => finished));
}

/** Waits for a condition, and gives its value. */
export async function until<Value>(
  check: () => Value | Promise<Value>,
  timeoutMs = 60_000,
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Still not true after ${timeoutMs} ms: ${check}`);
}
