import { findRun, itemLines, scoresOf } from '../../infra/postgres/browse.js';
import { runsOf } from '../../infra/postgres/runs.js';
import { Card, Heading, Table, Tile } from '../../reports/html/elements.js';
import { ScoreBadge } from '../../reports/html/record.js';
import { whole } from '../../reports/status-blocks.js';
import { modelLabel } from '../../schemas/status.js';
import { found, numberIn, pageOf, Pager } from '../page.js';
import { paths } from '../paths.js';
import { Choice, Frame, runIn, type ViewerPage } from './frame.js';
import { AnswerSnippet, QuestionSnippet } from './snippet.js';

/** The items that both runs have a score for, with the first's lead, the largest disagreements first. */
function disagreements(
  first: (number | null)[],
  second: (number | null)[],
): { position: number; lead: number }[] {
  const leads = [];
  for (const [position, score] of first.entries()) {
    const other = second[position] ?? null;
    if (score !== null && other !== null)
      leads.push({ position, lead: Math.round((score - other) * 1e9) / 1e9 });
  }
  return leads.sort((a, b) => Math.abs(b.lead) - Math.abs(a.lead));
}

export const sideBySidePage: ViewerPage = async (viewer, c) => {
  const { db } = viewer;
  const { run, benchmark, trail } = await runIn(viewer, c);
  const runs = await runsOf(db, benchmark.id);
  const others = runs.filter(({ id }) => id !== run.id);
  const wanted = numberIn(c.req.query('beside'));
  const other = found(others.find(({ id }) => id === (wanted ?? id)));
  const labels = [found(runs.find(({ id }) => id === run.id)), other].map(modelLabel);

  const leads = disagreements(...(await Promise.all([scoresOf(db, run.id), scoresOf(db, other.id)])));
  const { offset, limit } = pageOf(c, leads.length);
  const positions = leads.slice(offset, offset + limit).map(({ position }) => position);
  const [left, right] = await Promise.all([
    itemLines(db, run, positions),
    itemLines(db, found(await findRun(db, other.id)), positions),
  ]);
  const count = (sign: number): string => whole(leads.filter(({ lead }) => Math.sign(lead) === sign).length);
  return c.html(
    <Frame title={`${run.model} beside ${other.model}`} trail={trail}>
      <Heading title={['Side by side ', <small>largest disagreements first</small>]} />
      {others.length > 1 && (
        <form class="fields">
          <Choice
            label={`${run.model} beside`}
            name="beside"
            value={String(other.id)}
            options={others.map(({ id, model }) => [String(id), model])}
          />
          <button>Show</button>
        </form>
      )}
      <dl class="tiles">
        <Tile label={`${run.model} is ahead on`}>{count(1)}</Tile>
        <Tile label={`${other.model} is ahead on`}>{count(-1)}</Tile>
        <Tile label="Level on">{count(0)}</Tile>
        <Tile label="Not scored for both">{whole(run.items - leads.length)}</Tile>
      </dl>
      {left.length === 0 ? (
        <p class="card empty">No item is scored for both yet.</p>
      ) : (
        <Card>
          <Table listing columns={['Item', ...labels]}>
            {left.map((line, index) => (
              <tr>
                <td class="text">
                  <a href={paths.item(run.id, line.position, other.id)}>{line.key}</a>
                  <div>
                    <QuestionSnippet line={line} />
                  </div>
                </td>
                {[line, found(right[index])].map((side, which) => (
                  <td class="text" data-label={labels[which]}>
                    <ScoreBadge {...side} />
                    <div>
                      <AnswerSnippet line={side} />
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </Table>
          <Pager c={c} total={leads.length} />
        </Card>
      )}
    </Frame>,
  );
};
