# A Proctor campaign. "proctor plan FILE" checks it, and "proctor run FILE" runs it.
# As it stands it runs against the simulated endpoint. Paths are relative to this file.
name: first-campaign # the campaign's id; running the file again attaches to it
# budget: 20 # stop at this spend, in the currency of the prices

models:
  - name: strong
    baseUrl: simulated # or any OpenAI-compatible address, such as http://127.0.0.1:8000/v1
    # model: qwen2.5-72b-instruct # the endpoint's name for it; default: name
    # apiKeyEnv: QWEN_API_KEY # the variable that holds the key; leave out where none is needed
    # organization: Alibaba # llmeval needs it: no organization gets a question twice
    # concurrency: 8 # also requestsPerMinute and tokensPerMinute
    # price: { input: 0.6, output: 1.8 } # per million tokens
    # vision: true # it takes the exam's images
    # params: { temperature: null } # merged into each request; null leaves a parameter out

# judges:
#   - { name: grader, model: gpt-4-turbo, baseUrl: https://api.openai.com/v1, apiKeyEnv: OPENAI_API_KEY }

benchmarks:
  - type: counting-stars
    contextTokens: 16000 # the longest prompt; the published tests use 128000 and 256000
    stars: 16
    lengths: 8
    # sky: novel.txt # your own long text; without it, a generated one
  # - { type: counting-stars, name: official, file: Counting_Stars_32_16.jsonl }
  # - { type: llmeval, bank: bank/, questions: 1000 }
  # - { type: gaokao, papers: papers/ }
