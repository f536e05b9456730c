import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jsonl, noisyImage } from '../gaokao/paper-fixtures.js';
import { leanEndpoint, proctorOn } from './bench.js';
import type { Measurement } from './measurement.js';

export default (async (stack, report) => {
  const proctor = proctorOn(stack);
  const { url: baseUrl, calls } = await leanEndpoint({ answer: 'A' });
  await proctor.cost('up');

  async function exam(questions: number) {
    const name = `images-${questions}`;
    await mkdir(join(stack.home, name));
    const rows = [];
    for (let id = 0; id < questions; id++) {
      await writeFile(join(stack.home, name, `${id}.png`), await noisyImage(1600, 1250));
      rows.push({ prompt: `Question ${id} <img src="${id}.png">`, answer: 'A' });
    }
    await writeFile(join(stack.home, name, 'physics.jsonl'), jsonl(...rows));
    const file = await proctor.file({
      name,
      models: [{ name: 'model', baseUrl, vision: true }],
      benchmarks: [{ type: 'gaokao', papers: name }],
    });
    const { seconds, ownMegabytes } = await proctor.cost('run', file, '--out', `${name}-report`);
    report(`${questions} images of 6 MB, from the files to the report`, seconds, 's');
    report(`${questions} images of 6 MB, calls`, calls.splice(0).length, '', {
      atLeast: questions,
      atMost: questions,
    });
    report(`${questions} images of 6 MB, worker`, ownMegabytes, 'MB');
    return ownMegabytes;
  }
  const few = await exam(25);
  report('memory for four times the images', (await exam(100)) / few, 'times', { atMost: 1.3 });

  const notebook = await readFile(
    join(stack.home, 'images-100-report/results/images-100/physics/images-100physics_model.ipynb'),
  );
  const outputs: { data?: object }[] = JSON.parse(notebook.toString()).cells[2].outputs;
  report('composites shown in its notebook', outputs.filter(({ data }) => data).length, '', { atLeast: 100 });
  report('size of its notebook', notebook.length / 2 ** 20, 'MB', { atMost: 25 });
}) satisfies Measurement;
