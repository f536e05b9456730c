/** The judge's prompt of LLMEval-3, to the letter. By the Fudan NLP group: arXiv 2508.05452, github.com/llmeval/LLMEval-Fair. */
export const JUDGE_PROMPT = `Please evaluate the following response from the LLM regarding a discipline-specific question based  on the following criteria. You must score it on a scale of 0, 1, 2 or 3 stars:

Overall Rating:
0 stars indicate wrong answer with a wrong explanation
1 star indicates wrong answer but a partially reasonable explanation
2 stars indicate a correct answer with a partially reasonable explanation
3 stars indicate a correct answer with a reasonable explanation

User: {question}

LLM:{answer_from_llm}

The correct answer to user’s question is: {correct_answer}

You must provide your feedback in the following format:
{"Overall Rating":numbers of its stars(int)}`;

export const PLACEHOLDERS = ['question', 'answer_from_llm', 'correct_answer'] as const;
