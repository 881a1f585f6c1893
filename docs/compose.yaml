# Two Parlour servers on one PostgreSQL and one Redis, behind Caddy. See many-servers.md.
name: parlour

x-server: &server
  build: ..
  command: ['--trust-proxy']
  environment:
    DATABASE_URL: postgres://parlour@postgres:5432/parlour
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    REDIS_URL: redis://redis:6379
    PUBLIC_URL: ${PUBLIC_URL:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  init: true
  restart: unless-stopped

services:
  one: *server
  two: *server

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: parlour
      POSTGRES_DB: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the image's first, temporary server already answers on its socket.
      test: ['CMD', 'pg_isready', '--host=127.0.0.1', '--username=parlour']
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: ['redis-server', '--save', '']
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 2s
      retries: 30
    restart: unless-stopped

  balancer:
    image: caddy:2
    ports: ['8080:8080']
    configs:
      - { source: caddy, target: /etc/caddy/Caddyfile }
    depends_on:
      one: { condition: service_healthy }
      two: { condition: service_healthy }
    restart: unless-stopped

configs:
  caddy:
    content: |
      :8080 {
        respond /metrics* 403
        reverse_proxy one:8080 two:8080 {
          lb_policy round_robin
          lb_try_duration 5s
          health_uri /health
          health_interval 2s
        }
      }

volumes:
  postgres:
