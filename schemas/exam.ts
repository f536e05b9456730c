import { z } from 'zod';
import type { BenchmarkEntry, Judge, Model } from './campaign.js';
import { endpointShape } from './endpoint.js';
import type { Overview } from './exam-api.js';
import { amount, count, identifier, label, numeric } from './fields.js';

const minutes = numeric(z.number().positive().max(527_040));

/** The keys of an exam file, besides those of its benchmark and its judges. */
export const examShape = {
  name: identifier.describe("The exam's id."),
  baselines: z
    .array(
      z.strictObject({
        name: label,
        ...endpointShape,
        organization: label,
        access: z.enum(['api', 'weights']).default('api'),
      }),
    )
    .default([])
    .describe('Models that sit the questions of every attempt, and that its score is relative to.'),
  attemptMinutes: minutes.default(1440).describe('For all the answers of an attempt.'),
  questionMinutes: minutes.optional().describe('For each answer, from the one before. Default: no limit.'),
  budget: amount
    .optional()
    .describe("For each attempt, in the currency of the baselines' and judges' prices."),
  private: z.boolean().default(false).describe('Keep every attempt off the leaderboard.'),
  requestsPerMinute: count.default(3000).describe('To the API, by each institution.'),
};

/** What each attempt's campaign is made from. Nothing in it refers to a file. */
export interface Exam {
  name: string;
  benchmark: BenchmarkEntry;
  baselines: Model[];
  judges: Judge[];
  attemptMinutes: number;
  questionMinutes: number | null;
  budget: number | null;
  private: boolean;
  requestsPerMinute: number;
}

/** What an institution's token admits it to. */
export interface Admission {
  institution: string;
  exam: Exam;
  /** In all, the used ones included. */
  attempts: number;
  private: boolean;
}

export interface Attempt {
  id: string;
  campaign: string;
  benchmark: number;
  exam: string;
  institution: string;
  organization: string;
  model: string;
  private: boolean;
  /** Of the sitting alone. Judging goes on after `answered`. */
  state: 'open' | 'answered' | 'expired' | 'abandoned' | 'cancelled';
  /** It is stored as open, but its time is up or its campaign was cancelled. */
  lapsed: boolean;
  questions: number;
  shown: number;
  answered: number;
  startedAt: Date;
  deadline: Date;
  dueAt: Date;
}

/** What institutions are told of an exam. */
export function termsOf(exam: Exam): Overview['exam'] {
  const { name, attemptMinutes, questionMinutes, requestsPerMinute } = exam;
  const [questions, baselines] = [exam.benchmark.outline.items, exam.baselines.map((model) => model.name)];
  return { name, questions, baselines, attemptMinutes, questionMinutes, requestsPerMinute };
}
