# Publishes the broker over TLS, for workers and scoreboards on other machines. Name it in .env,
# because a later command without -f would start the broker afresh without it:
#
#   COMPOSE_FILE=docker-compose.yml:docker-compose.tls.yml
#   TLS_FOLDER=/srv/plyhall-tls
#
# TLS_FOLDER holds fullchain.pem and privkey.pem, which user 10001 must be able to read.

services:
  broker:
    ports:
      - ${BROKER_PORT:-8883}:8883
    volumes:
      - ./server/deploy/listeners/tls.conf:/etc/plyhall/listeners/tls.conf:ro
      - type: bind
        source: ${TLS_FOLDER:?name the folder of fullchain.pem and privkey.pem; see docs/operations/deploy.md}
        target: /etc/plyhall/tls
        read_only: true
        bind:
          create_host_path: false
