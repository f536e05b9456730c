import { z } from 'zod';

/** What passes between an institution and the online exam. Nothing here can hold a reference or a mark. */

export const BODY_BYTES = 1024 * 1024;

/** It ends up in pages, spreadsheets, terminals and the Temporal UI, so it takes no markup. */
export const modelName = z
  .string()
  .trim()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._:/+@()-]{0,59}$/u,
    'must be 1 to 60 letters, digits, spaces or . _ : / + @ ( ) -, and start with a letter or digit',
  );

export const attemptId = z.string().regex(/^[0-9a-f]{12}$/);

const time = z.iso.datetime();
const interval = z.array(z.number()).length(2).nullable().describe('95%.');

export const startSchema = z.strictObject({ model: modelName.describe('Its name on the leaderboard.') });

export const answerSchema = z.strictObject({
  number: z.int().min(1).max(1_000_000).describe('Of the question that this answers.'),
  answer: z.string().describe('An empty one scores 0.'),
});
export type Answer = z.infer<typeof answerSchema>;

export const attemptSchema = z
  .object({
    id: attemptId,
    exam: z.string(),
    model: z.string(),
    state: z.enum(['open', 'answered', 'expired', 'abandoned', 'cancelled']),
    questions: z.int(),
    answered: z.int(),
    startedAt: time,
    deadline: time.describe('For the last answer.'),
  })
  .meta({ id: 'Attempt' });
export type AttemptView = z.infer<typeof attemptSchema>;

export const overviewSchema = z
  .object({
    institution: z.string(),
    exam: z.object({
      name: z.string(),
      questions: z.int(),
      baselines: z.array(z.string()),
      attemptMinutes: z.number(),
      questionMinutes: z.number().nullable(),
      requestsPerMinute: z.int(),
    }),
    attemptsLeft: z.int(),
    attempts: z.array(attemptSchema).describe('Oldest first.'),
  })
  .meta({ id: 'Overview' });
export type Overview = z.infer<typeof overviewSchema>;

export const questionSchema = z
  .object({
    number: z.int().describe('From 1.'),
    questions: z.int(),
    question: z.string().describe('Send it to the model as one user message.'),
    dueAt: time.describe('The attempt expires unless this question is answered by then.'),
  })
  .meta({ id: 'Question' });
export type ExamQuestion = z.infer<typeof questionSchema>;

export const resultSchema = z
  .object({
    attempt: attemptSchema,
    status: z
      .enum(['open', 'judging', 'held', 'comparing', 'complete', 'expired', 'abandoned', 'cancelled'])
      .describe('Ask again while it is judging or comparing. One that is held waits for the operator.'),
    message: z.string(),
    judged: z.int(),
    score: z.number().nullable().describe('Out of 100. Null until every answer is judged.'),
    interval,
    disciplines: z
      .record(z.string(), z.number().nullable())
      .describe('Out of 10. Empty in an exam so short that they would give single marks away.'),
    baselines: z.array(
      z.object({
        name: z.string(),
        status: z.enum(['running', 'held', 'failed', 'complete']),
        relative: z
          .number()
          .nullable()
          .describe("The score as a percentage of the baseline's. Null unless both are whole."),
        interval,
      }),
    ),
    listed: z.boolean().describe('Whether it is on the leaderboard.'),
  })
  .meta({ id: 'Result' });
export type ExamResult = z.infer<typeof resultSchema>;

/** Each refusal's code, and its HTTP status. */
export const REFUSALS = {
  'bad-request': 400,
  unauthorized: 401,
  'no-attempts-left': 403,
  'not-found': 404,
  'attempt-open': 409,
  'too-few-questions': 409,
  'attempt-closed': 409,
  'out-of-turn': 409,
  'already-answered': 409,
  'too-large': 413,
  'not-json': 415,
  'too-many-requests': 429,
  'server-error': 500,
  unavailable: 503,
} as const;
export type RefusalCode = keyof typeof REFUSALS;

export const refusalSchema = z
  .object({ error: z.enum(Object.keys(REFUSALS) as RefusalCode[]), message: z.string() })
  .meta({ id: 'Refusal' });

/** Its message is for the institution. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}
