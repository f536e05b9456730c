import type { RecordFile } from '../../benchmark.js';
import { sittingsOf } from '../present.js';
import { type Context, notebookName, type SubjectPaper, subjectsOf } from './context.js';
import { imageFile, notebook } from './notebook.js';
import { overviewReadme, paperReadme } from './readmes.js';

const ROOT = 'results';

async function* largeComposites(
  context: Context,
  own: SubjectPaper,
  model: string,
): AsyncGenerator<RecordFile> {
  const positions = own.items.filter(({ data }) => data.preview).map(({ position }) => position);
  for await (const record of context.records(model, positions)) {
    const { vision, data } = record.item;
    if (!vision || vision.image === data.preview) continue;
    const content = await context.blobs.get(vision.image);
    yield { path: [ROOT, own.paper, own.subject, ...imageFile(record, content)], content };
  }
}

/** The `results/` tree, as GAOKAO-Eval publishes it. */
export async function* record(context: Context): AsyncGenerator<RecordFile> {
  const papers = sittingsOf(context.runs);
  const sitters = context.runs.flatMap((run) =>
    context.models.filter(({ name }) => name === run.model).map((model) => ({ run, model })),
  );
  const seeing = sitters.find(({ model }) => model.vision !== false);

  yield { path: [ROOT, 'README.md'], content: overviewReadme(context, papers) };
  for (const paper of papers) {
    yield { path: [ROOT, paper.name, 'README.md'], content: await paperReadme(context, paper) };
    for (const own of subjectsOf(context, paper.name)) {
      for (const { run, model } of sitters) {
        const path = [ROOT, own.paper, own.subject, notebookName(own, model.name)];
        yield { path, content: notebook(context, own, run, model) };
      }
      if (seeing) yield* largeComposites(context, own, seeing.model.name);
    }
  }
}
