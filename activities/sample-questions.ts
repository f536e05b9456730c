import { benchmarkOf } from '../benchmarks/registry.js';
import { bankIndex, bankQuestions } from '../infra/postgres/banks.js';
import { benchmarkById, markPrepared } from '../infra/postgres/benchmarks.js';
import { lockCampaign, requireCampaign } from '../infra/postgres/campaigns.js';
import type { Transaction } from '../infra/postgres/database.js';
import { storeItems } from '../infra/postgres/items.js';
import { findDraw, saveDraw } from '../infra/postgres/ledger.js';
import type { BankIndex } from '../schemas/bank.js';
import type { Model, StoredBenchmark } from '../schemas/campaign.js';
import { InputError } from '../schemas/errors.js';
import type { ItemDraft } from '../schemas/item.js';
import type { DrawPreparation } from '../benchmarks/draw-preparation.js';
import type { Dependencies } from './dependencies.js';
import { type Candidate, enterDraw, newCandidates, printsSeenBy } from './exposure.js';

export interface Admission {
  benchmark: StoredBenchmark;
  models: Model[];
  /** The transaction will be rolled back. */
  rehearsal: boolean;
}

/** Undefined for a benchmark that draws from no bank. */
export function drawingOf(type: string): DrawPreparation<unknown, unknown> | undefined {
  const { preparation } = benchmarkOf(type);
  return preparation.step === 'sampleQuestions' ? preparation : undefined;
}

interface Sitting {
  benchmark: StoredBenchmark;
  drawing: DrawPreparation<unknown, unknown>;
  bank: string;
  candidates: Candidate[];
}

async function sittingOf(tx: Transaction, benchmark: StoredBenchmark, models: Model[]): Promise<Sitting> {
  const drawing = drawingOf(benchmark.type);
  if (!drawing) throw new Error(`${benchmark.type} draws from no bank.`);
  const { bank, baselines } = drawing.terms(benchmark.spec);
  return { benchmark, drawing, bank, candidates: await newCandidates(tx, benchmark, models, baselines) };
}

/** The models that narrow a draw, one for each organization. */
function narrowing({ candidates }: Sitting): Candidate[] {
  const bound = candidates.filter(({ baseline }) => !baseline);
  return bound.filter((one) => one === bound.find(({ organization }) => organization === one.organization));
}

/** Chooses the questions and enters them in the ledger. Gives their numbers, and notes for the operator. */
async function reserve(
  tx: Transaction,
  sitting: Sitting,
  index: BankIndex,
): Promise<{ numbers: number[]; notes: string[] }> {
  const { benchmark, drawing, candidates } = sitting;
  const bound = narrowing(sitting);
  const who = bound.map(({ organizationName }) => organizationName).join(' and ');
  const draw = drawing.draw(benchmark.spec, index, printsSeenBy(bound), who);
  await saveDraw(tx, benchmark.id, draw);
  return { numbers: draw.numbers, notes: await enterDraw(tx, benchmark, draw, candidates) };
}

function outlook(sitting: Sitting, index: BankIndex): string[] {
  return narrowing(sitting).map((candidate) => {
    const { draws, families } = sitting.drawing.remaining(
      sitting.benchmark.spec,
      index,
      printsSeenBy([candidate]),
    );
    const left = `${draws.toLocaleString('en')} fresh ${draws === 1 ? 'draw' : 'draws'} left`;
    return `${candidate.organizationName} has ${left}, this one included (${families.toLocaleString('en')} families unseen).`;
  });
}

/**
 * Runs in the transaction that stores a campaign, and gives notes for the operator. Models that are new to a draw
 * are entered in the ledger or refused. A draw that is yet to be made is tried out in a rehearsal.
 */
export async function admitToDraw(
  tx: Transaction,
  { benchmark, models, rehearsal }: Admission,
): Promise<string[]> {
  if (!benchmark.prepared && !rehearsal) return [];
  const sitting = await sittingOf(tx, benchmark, models);
  if (sitting.candidates.length === 0) return [];
  try {
    const draw = await findDraw(tx, benchmark.id);
    if (draw) return await enterDraw(tx, benchmark, draw, sitting.candidates);
    const index = await bankIndex(tx, sitting.bank);
    return [...outlook(sitting, index), ...(await reserve(tx, sitting, index)).notes];
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${benchmark.name}: ${error.message}`) : error;
  }
}

/** Makes a stored benchmark's draw, unless it has one. Its items and its entries in the ledger commit together. */
export async function makeDraw(tx: Transaction, id: number): Promise<void> {
  // A launch may be adding a model at this moment.
  await lockCampaign(tx, (await benchmarkById(tx, id)).campaign);
  const benchmark = await benchmarkById(tx, id);
  if (benchmark.prepared) return;
  const sitting = await sittingOf(tx, benchmark, (await requireCampaign(tx, benchmark.campaign)).models);
  const { numbers } = await reserve(tx, sitting, await bankIndex(tx, sitting.bank));
  async function* items(): AsyncGenerator<ItemDraft> {
    for await (const question of bankQuestions(tx, sitting.bank, numbers))
      yield sitting.drawing.itemOf(question);
  }
  await storeItems(tx, id, items());
  await markPrepared(tx, id);
}

export function sampleQuestions({ db }: Dependencies, id: number): Promise<void> {
  return db.transaction((tx) => makeDraw(tx, id));
}
