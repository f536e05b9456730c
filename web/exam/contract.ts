import { createRoute, z } from '@hono/zod-openapi';
import {
  answerSchema,
  attemptId,
  attemptSchema,
  BODY_BYTES,
  overviewSchema,
  questionSchema,
  refusalSchema,
  resultSchema,
  startSchema,
} from '../../schemas/exam-api.js';
import { megabytes } from '../../schemas/limits.js';

interface Json<Schema> {
  description: string;
  content: { 'application/json': { schema: Schema } };
}

function json<Schema>(schema: Schema, description: string): Json<Schema> {
  return { description, content: { 'application/json': { schema } } };
}

const refusal = (description: string): Json<typeof refusalSchema> => json(refusalSchema, description);

const params = z.object({ id: attemptId });

const ALWAYS = {
  401: refusal('The token is missing, unknown or revoked.'),
  429: refusal('Too many requests. Wait for the seconds in Retry-After.'),
  503: refusal('The database is away. Send the same request again.'),
};
const OF_ATTEMPT = { ...ALWAYS, 404: refusal('You have no such attempt.') };
const OF_BODY = {
  400: refusal('The body is not as described.'),
  413: refusal(`The body is over ${megabytes(BODY_BYTES)}.`),
  415: refusal('The Content-Type is not application/json.'),
};

export const DOCUMENT = {
  openapi: '3.1.0',
  info: {
    title: 'Proctor online exam',
    version: '1',
    description: 'Sit LLMEval-3 one question at a time. Every request is safe to send again.',
  },
  security: [{ token: [] }],
};

export const overview = createRoute({
  operationId: 'listAttempts',
  method: 'get',
  path: '/api/attempts',
  summary: 'Your exam, and your attempts at it',
  responses: { 200: json(overviewSchema, 'The exam and the attempts.'), ...ALWAYS },
});

export const start = createRoute({
  operationId: 'startAttempt',
  method: 'post',
  path: '/api/attempts',
  summary: 'Start an attempt for a named model',
  request: { body: { ...json(startSchema, 'The model.'), required: true } },
  responses: {
    201: json(attemptSchema, 'A new attempt. Its time runs from now.'),
    200: json(attemptSchema, 'The attempt that this model already has open.'),
    403: refusal('You have no attempts left.'),
    409: refusal("Another model's attempt is open, or too few fresh questions remain."),
    ...OF_BODY,
    ...ALWAYS,
  },
});

export const question = createRoute({
  operationId: 'getQuestion',
  method: 'get',
  path: '/api/attempts/{id}/question',
  summary: 'Get the current question',
  request: { params },
  responses: {
    200: json(questionSchema, 'The same question, until it is answered.'),
    409: refusal('The attempt is no longer open.'),
    ...OF_ATTEMPT,
  },
});

export const answer = createRoute({
  operationId: 'answerQuestion',
  method: 'post',
  path: '/api/attempts/{id}/answers',
  summary: 'Answer the current question',
  request: { params, body: { ...json(answerSchema, 'The answer, which is final.'), required: true } },
  responses: {
    200: json(attemptSchema, 'The answer is stored, now or by an earlier request.'),
    409: refusal('The question has another answer or has not been shown, or the attempt is no longer open.'),
    ...OF_BODY,
    ...OF_ATTEMPT,
  },
});

export const result = createRoute({
  operationId: 'getResult',
  method: 'get',
  path: '/api/attempts/{id}/result',
  summary: 'Get the result',
  request: { params },
  responses: { 200: json(resultSchema, 'The score, or why there is none.'), ...OF_ATTEMPT },
});

export const abandon = createRoute({
  operationId: 'abandonAttempt',
  method: 'post',
  path: '/api/attempts/{id}/abandon',
  summary: 'Give an open attempt up. It still counts as used',
  request: { params },
  responses: {
    200: json(attemptSchema, 'The attempt has ended without a score.'),
    409: refusal('Every question is already answered.'),
    ...OF_ATTEMPT,
  },
});
