# Open weights behind llama.cpp:
#   llama-server --model model.gguf --ctx-size 8192 --parallel 1
name: llama-cpp

models:
  - name: local
    baseUrl: http://127.0.0.1:8080/v1
    access: weights
    concurrency: 1 # as --parallel; each slot gets its share of --ctx-size
    params: { max_tokens: 256 } # a small model can repeat itself until the window is full

benchmarks:
  - { type: counting-stars, contextTokens: 7000, stars: 8, lengths: 8 }
