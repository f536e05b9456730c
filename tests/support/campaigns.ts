/** A Counting-Stars benchmark of this many short items. */
export const shortStars = (items: number, extra: object = {}) => ({
  type: 'counting-stars',
  stars: 2,
  lengths: items,
  contextTokens: items * 250,
  ...extra,
});

/** One model on a few short items. */
export const starsCampaign = (name: string, baseUrl: string, items = 5, model: object = {}) => ({
  name,
  models: [{ name: 'm', baseUrl, ...model }],
  benchmarks: [shortStars(items)],
});

/** A bank of sums, as JSON Lines. */
export const sumsBank = (size: number, salt = '') =>
  Array.from({ length: size }, (_, n) =>
    JSON.stringify({ question: `${salt}What is ${n} + 1?`, answer: String(n + 1), discipline: `d${n % 10}` }),
  ).join('\n');

export const verdict = (stars: number) => `{"Overall Rating":${stars}}`;
