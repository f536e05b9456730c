import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { packagePath } from '../../../infra/files/package-root.js';
import { run } from '../../../infra/local/programs.js';
import { sumsBank } from '../../support/campaigns.js';
import { type Started, startProgram } from '../../support/cli.js';
import { IN_FLIGHT } from '../bench.js';

const PROMPTFOO = 'promptfoo@0.126.0';
const INSPECT = 'inspect-ai==0.3.298';
const peers = process.env.PROCTOR_PEERS ?? join(tmpdir(), 'proctor-peers');
const here = (name: string) => packagePath('tests', 'perf', 'peers', name);

/** Installs a peer if need be, writes its files in `folder`, and gives the function that starts it. */
export type Peer = (folder: string, url: string, questions: number) => Promise<() => Started>;

const promptfoo: Peer = async (folder, apiBaseUrl, questions) => {
  const [node, prefix] = [join(peers, 'node'), join(peers, 'promptfoo')];
  const PATH = join(node, 'bin') + delimiter + process.env.PATH;
  const program = join(prefix, 'node_modules', '.bin', 'promptfoo');
  await mkdir(prefix, { recursive: true });
  if (!existsSync(node))
    await run('micromamba', ['create', '-yq', '-p', node, '-c', 'conda-forge', 'nodejs=24']);
  if (!existsSync(program))
    await run('npm', ['install', '--prefix', prefix, PROMPTFOO], { env: { ...process.env, PATH } });

  const provider = (model: string) => ({
    id: `openai:chat:${model}`,
    config: { apiBaseUrl, apiKey: 'none' },
  });
  const config = {
    prompts: ['{{question}}'],
    providers: [provider('model')],
    defaultTest: {
      options: { provider: provider('promptfoo-judge') },
      assert: [{ type: 'llm-rubric', value: 'The answer is {{answer}}' }],
    },
    tests: sumsBank(questions)
      .split('\n')
      .map((line) => ({ vars: JSON.parse(line) })),
  };
  await writeFile(join(folder, 'promptfoo.json'), JSON.stringify(config));
  const args = [
    'eval',
    '-c',
    'promptfoo.json',
    '-j',
    `${IN_FLIGHT}`,
    '--no-cache',
    '--no-table',
    '--no-progress-bar',
  ];
  const env = {
    PATH,
    NODE_OPTIONS: `--import=${here('loopback-only.ts')}`,
    PROMPTFOO_CONFIG_DIR: join(folder, 'promptfoo'),
    ...Object.fromEntries(
      ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION'].map((name) => [
        `PROMPTFOO_DISABLE_${name}`,
        '1',
      ]),
    ),
  };
  return () => startProgram(program, args, env, folder);
};

const inspect: Peer = async (folder, url, questions) => {
  const bin = join(peers, 'inspect', 'bin');
  if (!existsSync(join(bin, 'inspect'))) {
    await run('python3', ['-m', 'venv', join(peers, 'inspect')]);
    await run(join(bin, 'pip'), ['install', '--quiet', INSPECT, 'openai']);
  }
  const bank = join(folder, 'inspect.jsonl');
  await writeFile(bank, sumsBank(questions));
  const args = [
    ...['eval', 'inspect_task.py', '-T', `bank=${bank}`, '-T', `in_flight=${IN_FLIGHT}`],
    ...['--model', 'openai-api/local/model', '--max-samples', `${2 * IN_FLIGHT}`],
    ...['--display', 'none', '--log-dir', join(folder, 'inspect')],
  ];
  const env = {
    LOCAL_BASE_URL: url,
    LOCAL_API_KEY: 'none',
    PYTHONDONTWRITEBYTECODE: '1',
    XDG_DATA_HOME: folder,
  };
  return () => startProgram(join(bin, 'inspect'), args, env, here('.'));
};

export const PEERS: Record<string, Peer> = { [PROMPTFOO]: promptfoo, [INSPECT]: inspect };
