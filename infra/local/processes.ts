import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SetupError } from '../../schemas/errors.js';

/** A process id with its start time, since ids are reused. */
export interface ProcessId {
  pid: number;
  started: string;
}

/** Undefined for a process that has ended, even if nobody has reaped it. */
function startTime(pid: number): string | undefined {
  try {
    if (process.platform === 'linux') {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
        .replace(/^.*\) /s, '')
        .split(' ');
      return fields[0] === 'Z'
        ? undefined
        : `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${fields[19]}`;
    }
    return (
      execFileSync('ps', ['-o', 'lstart=', '-p', String(pid)], {
        encoding: 'utf8',
        env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' },
      }).trim() || undefined
    );
  } catch {
    return undefined;
  }
}

export function isAlive(id: ProcessId | undefined): id is ProcessId {
  return id !== undefined && startTime(id.pid) === id.started;
}

export interface Server {
  id: ProcessId;
  /** What it has logged since this start. */
  output(): string;
}

/** A server outlives its command, so it must not inherit the keys in that command's environment. */
export function serverEnvironment(): NodeJS.ProcessEnv {
  const kept = /^(PATH|HOME|TMPDIR|TZ|LD_LIBRARY_PATH|SystemRoot)$/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
    LC_ALL: 'C',
  };
}

/** Starts a program that outlives this one and its Ctrl-C. `inherit` is a file descriptor to pass on as 3. */
export async function startServer(
  program: string,
  args: string[],
  logFile: string,
  options: SpawnOptions = {},
  inherit?: number,
): Promise<Server> {
  const log = openSync(logFile, 'a', 0o600);
  const from = statSync(logFile).size;
  const stdio: SpawnOptions['stdio'] = ['ignore', log, log, inherit ?? 'ignore'];
  const child = spawn(program, args, {
    cwd: '/',
    env: serverEnvironment(),
    ...options,
    detached: true,
    stdio,
  });
  closeSync(log);
  await once(child, 'spawn').catch((error: unknown) => {
    throw new SetupError(`Can't start ${program}: ${messageOf(error)}.`);
  });
  child.unref();
  const pid = child.pid as number;
  return {
    id: { pid, started: startTime(pid) ?? 'ended' },
    output: () => readFileSync(logFile).subarray(from).toString(),
  };
}

/** True once the server logs `sign`; false if it ends first. */
export async function becomesReady(server: Server, sign: RegExp): Promise<boolean> {
  while (isAlive(server.id)) {
    if (sign.test(server.output())) return true;
    await sleep(25);
  }
  return false;
}

export function lastLines(text: string): string {
  return text.trim().split('\n').slice(-4).join('\n');
}

/** Gives whether it was running. It gets half a minute to end by itself. */
export async function stopServer(id: ProcessId | undefined, signal: NodeJS.Signals): Promise<boolean> {
  if (!isAlive(id)) return false;
  process.kill(id.pid, signal);
  for (let waited = 0; isAlive(id); waited += 25) {
    if (waited === 30_000) process.kill(id.pid, 'SIGKILL');
    await sleep(25);
  }
  return true;
}
