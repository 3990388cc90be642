# `docker compose up` starts a server behind HAProxy on port 8765, with PostgreSQL, Mosquitto and one
# AI worker. `--scale server=3` makes it a cluster. docs/operations/deploy.md has the rest.

name: plyhall

x-plyhall: &plyhall
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

x-healthcheck: &healthcheck
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 60s

# Docker gives every container the proxy in its own settings, which cannot reach these names.
x-no-proxy: &no-proxy
  no_proxy: server,localhost,127.0.0.1

x-fetch: &fetch >-
  import sys, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(sys.argv[1])

services:
  # Makes random passwords before the first start, and shows each service only its own.
  passwords:
    <<: *plyhall
    entrypoint: [python, /opt/plyhall/passwords.py, /secrets]
    command: []
    network_mode: none
    restart: "no"
    volumes:
      - server-secrets:/secrets/server
      - worker-secrets:/secrets/worker
      - broker-secrets:/secrets/broker
      - database-secrets:/secrets/database

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: plyhall
      POSTGRES_DB: plyhall
      POSTGRES_PASSWORD_FILE: /secrets/database/password
    volumes:
      - database:/var/lib/postgresql/data
      - database-secrets:/secrets/database:ro
    networks: [storage]
    depends_on:
      passwords: {condition: service_completed_successfully}
    healthcheck:
      <<: *healthcheck
      # Over TCP, because during its first start its socket answers before it is ready.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, plyhall]
    restart: unless-stopped
    logging: *logging

  broker:
    image: eclipse-mosquitto:2.0
    command: [mosquitto, -c, /etc/plyhall/mosquitto.conf]
    user: "10001:10001"  # The owner of its password file.
    volumes:
      - ./server/deploy/mosquitto.conf:/etc/plyhall/mosquitto.conf:ro
      - ./server/deploy/mosquitto.acl:/etc/plyhall/mosquitto.acl:ro
      - ./server/deploy/listeners/inside.conf:/etc/plyhall/listeners/inside.conf:ro
      - broker-secrets:/secrets/broker:ro
    networks: [mqtt]
    depends_on:
      passwords: {condition: service_completed_successfully}
    healthcheck:
      <<: *healthcheck
      test:
        - CMD-SHELL
        - >-
          mosquitto_sub -h 127.0.0.1 -p 1883 -u scoreboard
          -P "$$(cat /secrets/broker/scoreboard-password)" -t 'plyhall/results/#' -E
    restart: unless-stopped
    logging: *logging

  server:
    <<: *plyhall
    # Each server locks a data directory of its own. What must outlast a container is in the volume.
    entrypoint:
      - sh
      - -ec
      - |
        mkdir -p /data/tokens /data/logs "$$PLYHALL_HOME"
        ln -sf /data/tokens /data/logs "$$PLYHALL_HOME"
        exec plyhall "$$@"
      - sh
    command: [serve, --host, 0.0.0.0, --port, "8765"]
    scale: ${SERVERS:-1}
    environment:
      PLYHALL_HOME: /tmp/home
      PLYHALL_CLUSTER: "1"
      PLYHALL_DB: postgresql://plyhall@database:5432/plyhall
      PGPASSFILE: /secrets/server/pgpass
      PLYHALL_BROKER: mqtt://server@broker:1883
      PLYHALL_BROKER_PASSWORD_FILE: /secrets/server/broker-password
      PLYHALL_WORKERS: ${SERVER_SLOTS:-1}
      PLYHALL_PUBLIC_URL: ${PUBLIC_URL:-ws://localhost:${GAME_PORT:-8765}}
      PLYHALL_CLOSED: ${PLYHALL_CLOSED:-}
      PLYHALL_ALLOW_WATCHING: ${PLYHALL_ALLOW_WATCHING:-}
      PLYHALL_LIMIT: ${PLYHALL_LIMIT:-}
      PLYHALL_ORIGIN: ${PLYHALL_ORIGIN:-}
      # No port is published, and `proxy` replaces whatever address a client claims.
      PLYHALL_TRUSTED_PROXY: 0.0.0.0/0 ::/0
    volumes:
      - server-home:/data
      - server-secrets:/secrets/server:ro
    networks: [default, mqtt, storage]
    depends_on:
      database: {condition: service_healthy}
      broker: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, *fetch, "http://127.0.0.1:8765/healthz"]
    stop_grace_period: 20s
    restart: unless-stopped

  proxy:
    image: haproxy:3.0
    command: [haproxy, -W, -db, -f, /etc/plyhall/haproxy.cfg]
    environment:
      TRUSTED_PROXIES: ${PLYHALL_TRUSTED_PROXY:-0.0.0.0/32}  # The default matches nobody.
    ports:
      - ${GAME_ADDRESS:-0.0.0.0}:${GAME_PORT:-8765}:8080
    volumes:
      - ./server/deploy/haproxy.cfg:/etc/plyhall/haproxy.cfg:ro
    depends_on:
      server: {condition: service_healthy}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_signal: SIGTERM  # The image's own would wait for every websocket to close.
    restart: unless-stopped
    logging: *logging

  worker:
    <<: *plyhall
    command: [worker, --health-file, /tmp/connected]
    scale: ${WORKERS:-1}
    environment:
      PLYHALL_BROKER: mqtt://worker@broker:1883
      PLYHALL_BROKER_PASSWORD_FILE: /secrets/worker/broker-password
      PLYHALL_WORKERS: ${WORKER_SLOTS:-1}
    volumes:
      - worker-secrets:/secrets/worker:ro
    networks: [mqtt]
    depends_on:
      broker: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, "find /tmp/connected -newermt '10 seconds ago' | grep -q ."]
    stop_grace_period: 70s  # A match's move may take a minute.
    restart: unless-stopped

  # docker compose run --rm client play chess
  client:
    <<: *plyhall
    profiles: [client]
    command: [--server, "ws://server:8765"]  # With no command of yours, the lobby.
    environment:
      <<: *no-proxy
      PLYHALL_SERVER: ws://server:8765
      PLYHALL_AS: ${PLYHALL_AS:-player}
      TERM: ${TERM:-xterm-256color}
      COLORTERM: ${COLORTERM:-}
    volumes:
      - client-home:/data
    depends_on:
      server: {condition: service_healthy}
    stdin_open: true
    tty: true

  # docker compose --profile demo up. When its match ends, the restart begins another.
  demo:
    <<: *plyhall
    profiles: [demo]
    command:
      - match
      - ${DEMO_GAME:-chess}
      - ai,name=north
      - ai,name=south
      - --games=100
      - --movetime=0.7
      - --margin=10
      - --concurrency=1
    environment:
      <<: *no-proxy
      PLYHALL_SERVER: ws://server:8765
      PLYHALL_AS: demo
      PLYHALL_TOKEN: ${DEMO_TOKEN:-}
    volumes:
      - demo-home:/data
    depends_on:
      server: {condition: service_healthy}
    restart: unless-stopped

  # docker compose --profile lichess up
  gateway:
    <<: *plyhall
    profiles: [lichess]
    command: [gateway, --server, "ws://server:8765", --host, 0.0.0.0, --port, "8766"]
    environment: *no-proxy
    ports:
      - ${GAME_ADDRESS:-0.0.0.0}:${GATEWAY_PORT:-8766}:8766
    depends_on:
      server: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, *fetch, "http://127.0.0.1:8766/healthz"]
    restart: unless-stopped

networks:
  mqtt:
  storage:
    internal: true

volumes:
  database:
  server-home:
  client-home:
  demo-home:
  server-secrets:
  worker-secrets:
  broker-secrets:
  database-secrets:
