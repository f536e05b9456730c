import { verdict } from '../support/campaigns.js';
import type { MockCall } from '../support/mock-endpoint.js';

export const isJudging = ({ model }: MockCall) => model.startsWith('judge');
/** The N of the sum that a prompt asks, or asks a judge about. */
export const sumIn = ({ prompt }: MockCall) => Number(/What is (\d+) \+ 1/.exec(prompt)![1]);
export const fullMarks = (call: MockCall) => (isJudging(call) ? verdict(3) : 'An answer.');

/** Models, each with its organization, and a judge, all at one address. */
export const sitting = (
  name: string,
  baseUrl: string,
  models: Record<string, string>,
  benchmark: object,
  judge: object = {},
) => ({
  name,
  models: Object.entries(models).map(([model, organization]) => ({ name: model, organization, baseUrl })),
  judges: [{ name: 'judge', baseUrl, ...judge }],
  benchmarks: [{ type: 'llmeval', ...benchmark }],
});
