# Put POSTGRES_PASSWORD in a file named .env first. See docs/deployment.md.
x-treemend: &treemend
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgres://treemend@postgres/treemend
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    TREEMEND_URL: ${TREEMEND_URL:-}

services:
  web:
    <<: *treemend
    command: ["treemend", "serve", "--host", "0.0.0.0", "--no-worker"]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *treemend
    command: ["treemend", "worker"]
    depends_on:
      web: { condition: service_healthy } # it has migrated the database by then

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: treemend
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "treemend"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # jobs live in PostgreSQL, so Redis keeps nothing
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
