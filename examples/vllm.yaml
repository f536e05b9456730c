# Open weights behind vLLM:
#   vllm serve Qwen/Qwen2.5-7B-Instruct --max-model-len 32768
name: vllm

models:
  - name: qwen2.5-7b
    model: Qwen/Qwen2.5-7B-Instruct
    baseUrl: http://127.0.0.1:8000/v1
    organization: Alibaba
    access: weights
    concurrency: 32

benchmarks:
  - { type: counting-stars, contextTokens: 30000, stars: 32, lengths: 16 }
  # With no judge, open questions wait for teachers.
  - { type: gaokao, papers: demo/papers }
