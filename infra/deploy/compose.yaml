# Temporal on PostgreSQL, its UI, and workers. See docs/deployment.md.
name: proctor

x-password: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to letters and digits of your choice}

services:
  postgres:
    image: postgres:16
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: proctor
      POSTGRES_PASSWORD: *password
    ports: ['127.0.0.1:5432:5432']
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, proctor]
      interval: 3s
      retries: 40
    restart: unless-stopped

  # This image makes Temporal's own databases and the namespace "default" when it first starts.
  temporal:
    image: temporalio/auto-setup:1.29.1
    environment:
      DB: postgres12
      DB_PORT: '5432'
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: proctor
      POSTGRES_PWD: *password
      DEFAULT_NAMESPACE_RETENTION: 720h
    ports: ['127.0.0.1:7233:7233']
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, temporal, operator, namespace, describe, --namespace, default, --address, 'temporal:7233']
      interval: 3s
      retries: 60
    restart: unless-stopped

  temporal-ui:
    image: temporalio/ui:2.49.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ['127.0.0.1:8233:8080']
    depends_on:
      temporal: { condition: service_healthy }
    restart: unless-stopped

  worker:
    build: { context: ../.., dockerfile: infra/deploy/Dockerfile }
    environment:
      PROCTOR_DATABASE_URL: postgres://proctor@postgres/proctor
      PGPASSWORD: *password
      TEMPORAL_ADDRESS: temporal:7233
    # The variables that campaigns name in apiKeyEnv.
    env_file: [{ path: keys.env, required: false }]
    deploy: { replicas: 2 }
    depends_on:
      temporal: { condition: service_healthy }
    healthcheck:
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:9464/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))",
        ]
      interval: 15s
      start_period: 30s
    # A draining worker waits for the replies under way, and a long prompt's can take minutes.
    stop_grace_period: 15m
    restart: unless-stopped

volumes:
  postgres:
