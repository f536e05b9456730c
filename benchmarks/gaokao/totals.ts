import { type ItemFacts, maxScoreOf, type Result } from '../../schemas/item.js';
import { rounded, type RunScore } from '../../schemas/summary.js';
import { type Data, type PaperRules, type Spec, subjectKey } from './spec.js';

/** The marks of some questions, and of any points granted with them. */
export interface Total {
  name: string;
  /** Null until every question is scored. */
  total: number | null;
  /** Null for a track that lacks a subject. */
  fullMarks: number | null;
  /** Teachers may still change it. */
  provisional: boolean;
  /** Why there is no total. */
  missing: string | null;
}

export interface SubjectTotal extends Total {
  /** Over the scored questions alone, without granted points. */
  score: number | null;
  maxScore: number;
  sections: Total[];
  withImages: Total | null;
}

export interface PaperTotals {
  name: string;
  subjects: SubjectTotal[];
  tracks: Total[];
  /** The positions of the optional questions that don't count. */
  passedOver: number[];
}

export type Details = {
  papers: Record<
    string,
    {
      subjects: Record<string, number | null>;
      tracks: Record<string, number | null>;
      /** The totals that hold a judge's marks, or too few teachers'. */
      provisional: string[];
      /** A line for each total that is null. */
      missing: string[];
      breakdown: SubjectTotal[];
    }
  >;
};

interface Entry {
  item: ItemFacts<Data>;
  result: Result;
  /** False for an optional question that another of its group beats. */
  counts: boolean;
}

/** Of the list of ids in a line on what is missing. */
const MOST_CHARACTERS = 30;

const sum = (values: number[]): number =>
  rounded(
    values.reduce((total, value) => total + value, 0),
    6,
  );

function missingFrom(entries: Entry[]): string | null {
  const stateOf = ({ status, partScores }: Result): string | null =>
    status === 'scored'
      ? null
      : status === 'failed'
        ? 'failed'
        : partScores
          ? 'not yet marked'
          : 'not yet answered';
  const lines = ['not yet answered', 'not yet marked', 'failed'].flatMap((state) => {
    const ids = entries.filter(({ result }) => stateOf(result) === state).map(({ item }) => item.data.id);
    const cut = ids.join(', ').indexOf(', ', MOST_CHARACTERS);
    const named = cut < 0 ? ids.join(', ') : `${ids.join(', ').slice(0, cut)}, …`;
    return ids.length === 0
      ? []
      : `${ids.length} ${ids.length === 1 ? 'question' : 'questions'} ${state} (${named})`;
  });
  return lines.join(', ') || null;
}

function totalOf(name: string, entries: Entry[], granted: PaperRules['granted'] = []): Total {
  const counted = entries.filter(({ counts }) => counts);
  const given = granted.map(({ points }) => points);
  const missing = missingFrom(entries);
  return {
    name,
    total: missing ? null : sum([...given, ...counted.map(({ result }) => result.score ?? 0)]),
    fullMarks: sum([...given, ...counted.map(({ item }) => maxScoreOf(item))]),
    provisional: !missing && entries.some(({ result }) => result.teachersDue),
    missing,
  };
}

function scoreOf(entries: Entry[]): Pick<RunScore, 'score' | 'maxScore'> {
  const scored = entries.filter(({ counts, result }) => counts && result.status === 'scored');
  return {
    score: scored.length > 0 ? sum(scored.map(({ result }) => result.score ?? 0)) : null,
    maxScore: sum(scored.map(({ item }) => maxScoreOf(item))),
  };
}

function subjectTotal(subject: string, entries: Entry[], rules: PaperRules, partial: boolean): SubjectTotal {
  const granted = rules.granted.filter((grant) => grant.subject === subject);
  const names = new Set([
    ...granted.map(({ section }) => section),
    ...entries.map(({ item }) => item.data.section),
  ]);
  const sections = [...names].map((name) =>
    totalOf(
      name ?? '其他',
      entries.filter(({ item }) => item.data.section === name),
      granted.filter(({ section }) => section === name),
    ),
  );
  const illustrated = entries.filter(({ item }) => item.data.hasImages);
  return {
    ...totalOf(subject, entries, granted),
    ...(partial
      ? { total: null, provisional: false, missing: 'some questions are left out by a filter' }
      : {}),
    ...scoreOf(entries),
    sections: names.size === 1 && names.has(null) ? [] : sections,
    withImages: illustrated.length > 0 ? totalOf('含图题', illustrated) : null,
  };
}

function trackTotal({ name, subjects: wanted }: PaperRules['tracks'][number], all: SubjectTotal[]): Total {
  const subjects = all.filter((subject) => wanted.includes(subject.name));
  const absent = wanted.filter((subject) => !subjects.some((found) => found.name === subject));
  const unfinished = subjects.filter(({ total }) => total === null).map((subject) => subject.name);
  const missing = [
    absent.length > 0 ? `no questions in ${absent.join(', ')}` : '',
    unfinished.length > 0 ? `no total yet in ${unfinished.join(', ')}` : '',
  ]
    .filter(Boolean)
    .join('; ');
  return {
    name,
    total: missing ? null : sum(subjects.map(({ total }) => total ?? 0)),
    fullMarks: absent.length > 0 ? null : sum(subjects.map(({ fullMarks }) => fullMarks ?? 0)),
    provisional: !missing && subjects.some(({ provisional }) => provisional),
    missing: missing || null,
  };
}

function paperTotals(rules: PaperRules, entries: Entry[], partial: string[]): PaperTotals {
  const subjects = [...new Set(entries.map(({ item }) => item.data.subject))].map((subject) =>
    subjectTotal(
      subject,
      entries.filter(({ item }) => item.data.subject === subject),
      rules,
      partial.includes(subjectKey({ paper: rules.name, subject })),
    ),
  );
  return {
    name: rules.name,
    subjects,
    tracks: rules.tracks.map((track) => trackTotal(track, subjects)),
    passedOver: entries.filter(({ counts }) => !counts).map(({ item }) => item.position),
  };
}

/** Of each optional group the best scored question counts, and the first among equals. */
function entriesOf(rules: PaperRules, items: ItemFacts<Data>[], results: Result[]): Entry[] {
  const entries = items.flatMap((item, index) =>
    item.data.paper === rules.name ? { item, result: results[index] as Result, counts: true } : [],
  );
  for (const { subject, ids } of rules.optional) {
    const group = entries.filter(({ item }) => item.data.subject === subject && ids.includes(item.data.id));
    group.sort((a, b) => (b.result.score ?? -1) - (a.result.score ?? -1));
    for (const entry of group.slice(1)) entry.counts = false;
  }
  return entries;
}

function detailsOf({ subjects, tracks }: PaperTotals): Details['papers'][string] {
  const byName = (totals: Total[]): Record<string, number | null> =>
    Object.fromEntries(totals.map(({ name, total }) => [name, total]));
  const all = [...subjects, ...tracks];
  return {
    subjects: byName(subjects),
    tracks: byName(tracks),
    provisional: all.filter(({ provisional }) => provisional).map(({ name }) => name),
    missing: all.flatMap(({ name, missing }) => (missing ? `${name}: ${missing}` : [])),
    breakdown: subjects,
  };
}

export function scoreRun(
  spec: Spec,
  items: ItemFacts<Data>[],
  results: Result[],
): RunScore<Details, PaperTotals[]> {
  const papers = spec['paper.yaml'].map((rules) => ({ rules, entries: entriesOf(rules, items, results) }));
  const figures = papers.map(({ rules, entries }) => paperTotals(rules, entries, spec.partial));
  return {
    ...scoreOf(papers.flatMap(({ entries }) => entries)),
    details: { papers: Object.fromEntries(figures.map((paper) => [paper.name, detailsOf(paper)])) },
    figures,
  };
}
