# Two hosted models on long contexts and on a question bank. It spends money, so look first:
#   export OPENAI_API_KEY=... DASHSCOPE_API_KEY=...
#   proctor plan examples/hosted-api.yaml
# The prices and limits are examples. Take yours from your account.
name: hosted
budget: 10

models:
  - name: gpt-4o-mini
    baseUrl: https://api.openai.com/v1
    apiKeyEnv: OPENAI_API_KEY
    organization: OpenAI
    concurrency: 16
    requestsPerMinute: 500
    tokensPerMinute: 200000
    price: { input: 0.15, output: 0.6 }
  - name: qwen-plus
    baseUrl: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
    apiKeyEnv: DASHSCOPE_API_KEY
    organization: Alibaba
    price: { input: 0.4, output: 1.2 }

judges:
  - name: grader
    model: gpt-4o
    baseUrl: https://api.openai.com/v1
    apiKeyEnv: OPENAI_API_KEY
    price: { input: 2.5, output: 10 }

benchmarks:
  - { type: counting-stars, contextTokens: 128000, stars: 32, lengths: 32 }
  # The demo's small bank. For the published protocol, name a clone of the public bank and leave out "questions".
  - { type: llmeval, bank: demo/bank.csv, questions: 20, baselines: [gpt-4o-mini] }
