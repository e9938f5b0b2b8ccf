# Beside this file, put (see docs/deploying.md):
#   .env          POSTGRES_PASSWORD=... and the variables that the configuration names
#   referee.toml  with database = "postgresql://referee@database/referee"
#                 and  web = { host = "0.0.0.0" }
name: referee

services:
  referee:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    env_file: .env
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - ./referee.toml:/etc/referee/referee.toml:ro
      - state:/var/lib/referee
    ports:
      - 127.0.0.1:8000:8000
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 2m
    healthcheck:
      test:
        - CMD
        - python
        - -c
        # Without the empty ProxyHandler, urllib would ask an http_proxy from .env.
        - "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"
      interval: 1m
      start_period: 2m

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: referee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, referee]
      interval: 5s
      retries: 12

volumes:
  database:
  state:
