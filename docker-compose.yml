# Two replicas behind a TLS proxy, on Postgres and Redis. docs/deployment.md says how to start it.
name: vayl

x-replica: &replica
  build: .
  restart: unless-stopped
  # Longer than the shutdown delay and the 25 seconds that requests in flight are given.
  stop_grace_period: 35s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["models:/data"]
  # Any other setting, such as LLM_PROVIDER or VAYL_OIDC_ISSUER, goes in .env.
  env_file: [{ path: .env, required: false }]
  environment:
    VAYL_DATABASE_URL: postgres://vayl:${VAYL_DB_PASSWORD:?make one with openssl rand -hex 16}@postgres/vayl
    VAYL_REDIS_URL: redis://redis
    VAYL_KEY: ${VAYL_KEY:?make one with openssl rand -hex 32}
    VAYL_PUBLIC_URL: https://${VAYL_DOMAIN:-localhost}
    VAYL_ALLOWED_HOSTS: ${VAYL_DOMAIN:-localhost}:*
    VAYL_TRUSTED_PROXY_HOPS: 1
    VAYL_SHUTDOWN_DELAY: 5
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  vayl-1: *replica
  vayl-2: *replica

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      VAYL_DOMAIN: ${VAYL_DOMAIN:-localhost}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: vayl
      POSTGRES_PASSWORD: ${VAYL_DB_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that initialises a new volume listens on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, vayl]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only the last minute's rate counts.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  certificates:
  models:
  postgres:
