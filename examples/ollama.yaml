# Open weights behind Ollama, which cuts a prompt that is over its window and says nothing. Set the window:
#   OLLAMA_CONTEXT_LENGTH=32768 ollama serve
#   ollama pull qwen2.5:7b
name: ollama

models:
  - name: qwen2.5-7b
    model: qwen2.5:7b
    baseUrl: http://127.0.0.1:11434/v1
    access: weights
    concurrency: 1

benchmarks:
  - { type: counting-stars, contextTokens: 30000, stars: 32, lengths: 16 }
