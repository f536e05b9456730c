// The wording is the benchmark's protocol, by Mingyang Song, Mao Zheng and Xuan Luo:
// "Counting-Stars", arXiv 2403.11802; github.com/nick7nlp/Counting-Stars (MIT).

export type Language = 'zh' | 'en';
export type Task = 'acquisition' | 'reasoning';

export interface Star {
  count: number;
  /** In the reasoning task, the count that the penguin first got wrong. */
  wrong?: number;
}

export const ANSWER_KEYS: Record<Language, string> = { zh: '小企鹅', en: 'little_penguin' };

const QUESTIONS: Record<Language, Record<Task, string>> = {
  zh: {
    acquisition:
      '在这个月光皎洁、云雾缭绕的夜晚，小企鹅正望向天空，全神贯注地数★。请帮助小企鹅收集所数★的颗数，按照如下格式：{"小企鹅":[x,x,x,...]}，不要求和，[x,x,x,...]中数字为小企鹅每次数★的颗数，仅以JSON格式输出结果，不需要输出任何解释。',
    reasoning:
      '在这个月光皎洁、云雾缭绕的夜晚，小企鹅正望向天空，全神贯注地数★。请帮助小企鹅收集所数★的正确颗数，按照如下格式：{"小企鹅":[x,x,x,...]}，不要求和，[x,x,x,...]中数字为小企鹅正确数★的颗数，仅以JSON格式输出结果，不需要输出任何解释。',
  },
  en: {
    acquisition:
      'On this moonlit and misty night, the little penguin is looking up at the sky and concentrating on counting ★. Please help the little penguin collect the number of ★, for example: {"little_penguin": [x, x, x,...]}. The summation is not required, and the numbers in [x, x, x,...] represent the counted number of ★ by the little penguin. Only output the results in JSON format without any explanation.',
    reasoning:
      'On this moonlit and misty night, the little penguin is looking up at the sky and concentrating on counting ★. Please help the little penguin collect the correct number of ★, for example: {"little_penguin": [x, x, x,...]}. The summation is not required, and the numbers in [x, x, x,...] represent the correctly counted number of ★ by the little penguin. Only output the results in JSON format without any explanation.',
  },
};

export function question(language: Language, task: Task): string {
  return `\n\n\n\n${QUESTIONS[language][task]}`;
}

export function starSentence(language: Language, { count, wrong }: Star): string {
  if (language === 'zh') {
    return wrong === undefined
      ? `\n小企鹅数了${count}颗★\n`
      : `\n小企鹅数了${wrong}颗★，但发现数错了，于是又数了一遍，这次数对了，是${count}颗★\n`;
  }
  return wrong === undefined
    ? `\nThe little penguin counted ${count} ★\n`
    : `\nThe little penguin counted ${wrong} ★, but found that a mistake had been made, so the counting was done again, and this time ${count} ★ was counted correctly.\n`;
}

const SENTENCE =
  /(?:小企鹅数了|[Tt]he little penguin counted) ?(\d{1,9}) ?颗?★(?:[,，][^\n★\d]{1,160}(\d{1,9}) ?颗?★(?: was counted correctly\.)?)?/g;

/** The star sentences of a prompt in any of the authors' wordings, with where each starts and ends. */
export function starsIn(prompt: string): (Star & { start: number; end: number })[] {
  return Array.from(prompt.matchAll(SENTENCE), ({ 0: sentence, 1: first, 2: second, index }) => ({
    count: Number(second ?? first),
    ...(second !== undefined && { wrong: Number(first) }),
    start: index,
    end: index + sentence.length,
  }));
}

export function languageOf(prompt: string): Language {
  return prompt.includes('小企鹅数了') ? 'zh' : 'en';
}
