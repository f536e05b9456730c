import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../infra/files/package-root.js';
import { freePort } from '../../infra/local/ports.js';
import { run } from '../../infra/local/programs.js';
import { startProgram, until } from '../support/cli.js';

const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
export const WINDOW = 2048;

const folder = process.env.PROCTOR_PEERS ?? join(tmpdir(), 'proctor-peers');
const [program, python, weights] = ['llama/bin/llama-server', 'gguf/bin/python', 'smollm2.gguf'].map((path) =>
  join(folder, path),
) as [string, string, string];

async function install() {
  await mkdir(folder, { recursive: true });
  if (!existsSync(program))
    await run('micromamba', [
      'create',
      '-yq',
      '-p',
      join(folder, 'llama'),
      '-c',
      'conda-forge',
      'llama.cpp=*=cpu*',
    ]);
  if (existsSync(weights)) return;
  await run('python3', ['-m', 'venv', join(folder, 'gguf')]);
  await run(python, [
    '-m',
    'pip',
    'install',
    '--quiet',
    'gguf',
    'huggingface_hub',
    'safetensors',
    'ml_dtypes',
  ]);
  await run(python, [packagePath('tests', 'real-model', 'to_gguf.py'), MODEL, `${weights}.part`]);
  await rename(`${weights}.part`, weights);
}

/** Serves the model on loopback, installing it and llama.cpp first if need be. Gives the address. */
export async function startLlamaServer() {
  await install();
  const port = await freePort();
  const args = ['--model', weights, '--host', '127.0.0.1', '--port', `${port}`, '--ctx-size', `${WINDOW}`];
  const { child, output } = startProgram(program, [...args, '--parallel', '1', '--threads', '2'], {}, folder);
  await until(async () => {
    if (child.exitCode !== null) throw new Error(output.stderr);
    return (await fetch(`http://127.0.0.1:${port}/health`).catch(() => null))?.ok;
  });
  return `http://127.0.0.1:${port}/v1`;
}
