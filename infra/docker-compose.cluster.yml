# Written by "swarmboard compose". Change swarm.yaml and run that again, or put changes in an override file.
#
#   docker compose up -d --wait          start it; the review service logs the console's address
#   docker compose up -d --build         build the image again, and apply what has changed
#   docker compose run --rm cli report   run any command as the operator
#   docker compose down                  stop it; with --volumes, delete the board and its keys too

name: swarmboard-research-cluster

x-confined: &confined
  user: 1000:1000
  init: true
  cap_drop: [ALL]
  security_opt:
    - no-new-privileges:true

x-healthcheck: &healthcheck
  test:
    - CMD
    - bash
    - -c
    - exec 3<>/dev/tcp/127.0.0.1/9464 && printf 'GET /health HTTP/1.0\r\n\r\n' >&3 && head -n 1 <&3 | grep ' 200 '
  interval: 5s
  timeout: 10s
  start_period: 2m

services:
  broker-1:
    <<: *confined
    image: nats:2.15-alpine
    restart: unless-stopped
    command:
      - sh
      - -c
      - |
        until [ -f /accounts/accounts.conf ]; do sleep 0.2; done
        echo "$$CONFIG" | sed "s/ROUTE_SECRET/$$(cat /accounts/route-secret)/g" > /tmp/nats.conf
        has_room() { set -- $$(df -Pk /data | tail -n 1); [ "$$4" -gt 8192 ]; }
        restart() { until has_room; do sleep 1; done; kill $$$$; }
        rm -f /tmp/log; mkfifo /tmp/log
        while read -r line; do
          printf '%s\n' "$$line"
          case $${line#*] *] } in [A-Z]*"no space left on device"*) [ "$$full" ] || restart & full=1 ;; esac
        done < /tmp/log &
        exec nats-server --config /tmp/nats.conf 2> /tmp/log
    environment:
      CONFIG: |
        server_name: "broker-1"
        http: "127.0.0.1:8222"
        listen: "0.0.0.0:4222"
        max_payload: 8388608
        max_pending: 268435456
        jetstream: {"store_dir":"/data","max_file_store":1125899906842624,"sync_interval":"always"}
        system_account: "research_system_edc6d414b187"
        cluster: {"name":"swarmboard","listen":"0.0.0.0:6222","authorization":{"user":"route","password":"ROUTE_SECRET"},"routes":["nats://route:ROUTE_SECRET@broker-2:6222","nats://route:ROUTE_SECRET@broker-3:6222"]}
        accounts {
          include "../accounts/accounts.conf"
        }
    volumes:
      - data-1:/data
      - accounts:/accounts:ro
    ports:
      - 127.0.0.1:${SWARMBOARD_BROKER_PORT:-4222}:4222
    healthcheck:
      test:
        - CMD
        - wget
        - -q
        - -O
        - /dev/null
        - http://127.0.0.1:8222/healthz
      interval: 5s
      start_period: 2m

  broker-2:
    <<: *confined
    image: nats:2.15-alpine
    restart: unless-stopped
    command:
      - sh
      - -c
      - |
        until [ -f /accounts/accounts.conf ]; do sleep 0.2; done
        echo "$$CONFIG" | sed "s/ROUTE_SECRET/$$(cat /accounts/route-secret)/g" > /tmp/nats.conf
        has_room() { set -- $$(df -Pk /data | tail -n 1); [ "$$4" -gt 8192 ]; }
        restart() { until has_room; do sleep 1; done; kill $$$$; }
        rm -f /tmp/log; mkfifo /tmp/log
        while read -r line; do
          printf '%s\n' "$$line"
          case $${line#*] *] } in [A-Z]*"no space left on device"*) [ "$$full" ] || restart & full=1 ;; esac
        done < /tmp/log &
        exec nats-server --config /tmp/nats.conf 2> /tmp/log
    environment:
      CONFIG: |
        server_name: "broker-2"
        http: "127.0.0.1:8222"
        listen: "0.0.0.0:4222"
        max_payload: 8388608
        max_pending: 268435456
        jetstream: {"store_dir":"/data","max_file_store":1125899906842624,"sync_interval":"always"}
        system_account: "research_system_edc6d414b187"
        cluster: {"name":"swarmboard","listen":"0.0.0.0:6222","authorization":{"user":"route","password":"ROUTE_SECRET"},"routes":["nats://route:ROUTE_SECRET@broker-1:6222","nats://route:ROUTE_SECRET@broker-3:6222"]}
        accounts {
          include "../accounts/accounts.conf"
        }
    volumes:
      - data-2:/data
      - accounts:/accounts:ro
    ports:
      - 127.0.0.1:${SWARMBOARD_BROKER_PORT_2:-4223}:4222
    healthcheck:
      test:
        - CMD
        - wget
        - -q
        - -O
        - /dev/null
        - http://127.0.0.1:8222/healthz
      interval: 5s
      start_period: 2m

  broker-3:
    <<: *confined
    image: nats:2.15-alpine
    restart: unless-stopped
    command:
      - sh
      - -c
      - |
        until [ -f /accounts/accounts.conf ]; do sleep 0.2; done
        echo "$$CONFIG" | sed "s/ROUTE_SECRET/$$(cat /accounts/route-secret)/g" > /tmp/nats.conf
        has_room() { set -- $$(df -Pk /data | tail -n 1); [ "$$4" -gt 8192 ]; }
        restart() { until has_room; do sleep 1; done; kill $$$$; }
        rm -f /tmp/log; mkfifo /tmp/log
        while read -r line; do
          printf '%s\n' "$$line"
          case $${line#*] *] } in [A-Z]*"no space left on device"*) [ "$$full" ] || restart & full=1 ;; esac
        done < /tmp/log &
        exec nats-server --config /tmp/nats.conf 2> /tmp/log
    environment:
      CONFIG: |
        server_name: "broker-3"
        http: "127.0.0.1:8222"
        listen: "0.0.0.0:4222"
        max_payload: 8388608
        max_pending: 268435456
        jetstream: {"store_dir":"/data","max_file_store":1125899906842624,"sync_interval":"always"}
        system_account: "research_system_edc6d414b187"
        cluster: {"name":"swarmboard","listen":"0.0.0.0:6222","authorization":{"user":"route","password":"ROUTE_SECRET"},"routes":["nats://route:ROUTE_SECRET@broker-1:6222","nats://route:ROUTE_SECRET@broker-2:6222"]}
        accounts {
          include "../accounts/accounts.conf"
        }
    volumes:
      - data-3:/data
      - accounts:/accounts:ro
    ports:
      - 127.0.0.1:${SWARMBOARD_BROKER_PORT_3:-4224}:4222
    healthcheck:
      test:
        - CMD
        - wget
        - -q
        - -O
        - /dev/null
        - http://127.0.0.1:8222/healthz
      interval: 5s
      start_period: 2m

  provision:
    <<: *confined
    build:
      context: ..
      dockerfile: infra/Dockerfile
      network: ${BUILD_NETWORK:-default}
      args:
        SWARM: examples/research
        MOUNTS: .swarmboard .swarmboard/broker .swarmboard/locks .swarmboard/mounts/operator .swarmboard/mounts/admin .swarmboard/mounts/review .swarmboard/mounts/verifier .swarmboard/mounts/retriever .swarmboard/mounts/summarizer .swarmboard/mounts/analyst .swarmboard/projection .swarmboard/data-1 .swarmboard/data-2 .swarmboard/data-3
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    entrypoint: [swarmboard]
    command: [apply, --wait]
    environment:
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_REPLICAS: "3"
    volumes:
      - state:/app/examples/research/.swarmboard
      - accounts:/app/examples/research/.swarmboard/broker
      - locks:/app/examples/research/.swarmboard/locks
      - key-operator:/app/examples/research/.swarmboard/mounts/operator
      - key-admin:/app/examples/research/.swarmboard/mounts/admin
      - key-review:/app/examples/research/.swarmboard/mounts/review
      - key-verifier:/app/examples/research/.swarmboard/mounts/verifier
      - key-retriever:/app/examples/research/.swarmboard/mounts/retriever
      - key-summarizer:/app/examples/research/.swarmboard/mounts/summarizer
      - key-analyst:/app/examples/research/.swarmboard/mounts/analyst
      - projection:/app/examples/research/.swarmboard/projection
      - data-1:/app/examples/research/.swarmboard/data-1:ro
      - data-2:/app/examples/research/.swarmboard/data-2:ro
      - data-3:/app/examples/research/.swarmboard/data-3:ro
    depends_on: [broker-1, broker-2, broker-3]

  broker-maintenance:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_DATA_FOLDERS: /disks/data-1:/disks/data-2:/disks/data-3
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-admin:/run/swarmboard:ro
      - locks:/app/examples/research/.swarmboard/locks
      - data-1:/disks/data-1:ro
      - data-2:/disks/data-2:ro
      - data-3:/disks/data-3:ro
    command: [swarmboard, serve]
    healthcheck: *healthcheck
    restart: unless-stopped
    depends_on:
      provision:
        condition: service_completed_successfully

  first-post:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-operator:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    command:
      - sh
      - -c
      - |
        said=$$(swarmboard post --task first --key first --expect 0 "$$@" 2>&1) && echo "$$said" && exit
        case $$said in "swarmboard: conflict:"*) echo "Posted at an earlier start." ;; *) echo "$$said"; exit 1 ;; esac
      - sh
      - --topic=requests
      - --body={"url":"file:sources/reranking.html"}
    depends_on:
      provision:
        condition: service_completed_successfully

  review:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_HOST:
      HTTP_PROXY:
      http_proxy:
      HTTPS_PROXY:
      https_proxy:
      NO_PROXY:
      no_proxy:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_CRASH_FILE: /tmp/swarmboard-crash
      SWARMBOARD_CONSOLE_HOST: 0.0.0.0
      SWARMBOARD_CONSOLE_PORT: "7700"
      SWARMBOARD_CONSOLE_URL: http://127.0.0.1:${SWARMBOARD_CONSOLE_PORT:-7700}
      SWARMBOARD_PROJECTION_FOLDER: /app/examples/research/.swarmboard/projection
      SWARMBOARD_WEBHOOK_URL:
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-review:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
      - projection:/app/examples/research/.swarmboard/projection
    command: [swarmboard, serve]
    healthcheck: *healthcheck
    restart: unless-stopped
    stop_grace_period: 30s
    extra_hosts:
      - host.docker.internal:host-gateway
    ports:
      - 127.0.0.1:${SWARMBOARD_CONSOLE_PORT:-7700}:7700
    depends_on:
      provision:
        condition: service_completed_successfully

  verifier:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_HOST:
      HTTP_PROXY:
      http_proxy:
      HTTPS_PROXY:
      https_proxy:
      NO_PROXY:
      no_proxy:
      SWARMBOARD_MODEL_URL:
      SWARMBOARD_MODEL:
      SWARMBOARD_MODEL_KEY:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_CRASH_FILE: /tmp/swarmboard-crash
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-verifier:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    command: [swarmboard, serve]
    healthcheck: *healthcheck
    restart: unless-stopped
    stop_grace_period: 30s
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on:
      first-post:
        condition: service_completed_successfully

  retriever:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_HOST:
      HTTP_PROXY:
      http_proxy:
      HTTPS_PROXY:
      https_proxy:
      NO_PROXY:
      no_proxy:
      SWARMBOARD_MODEL_URL:
      SWARMBOARD_MODEL:
      SWARMBOARD_MODEL_KEY:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_CRASH_FILE: /tmp/swarmboard-crash
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-retriever:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    command: [node, ../../dist/retriever.js]
    healthcheck: *healthcheck
    restart: unless-stopped
    stop_grace_period: 30s
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on:
      provision:
        condition: service_completed_successfully

  summarizer:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_HOST:
      HTTP_PROXY:
      http_proxy:
      HTTPS_PROXY:
      https_proxy:
      NO_PROXY:
      no_proxy:
      SWARMBOARD_MODEL_URL:
      SWARMBOARD_MODEL:
      SWARMBOARD_MODEL_KEY:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_CRASH_FILE: /tmp/swarmboard-crash
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-summarizer:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    command: [node, ../../dist/summarizer.js]
    healthcheck: *healthcheck
    restart: unless-stopped
    stop_grace_period: 30s
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on:
      provision:
        condition: service_completed_successfully

  analyst:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_LOG_LEVEL:
      SWARMBOARD_METRICS_HOST:
      HTTP_PROXY:
      http_proxy:
      HTTPS_PROXY:
      https_proxy:
      NO_PROXY:
      no_proxy:
      SWARMBOARD_MODEL_URL:
      SWARMBOARD_MODEL:
      SWARMBOARD_MODEL_KEY:
      SWARMBOARD_METRICS_PORT: "9464"
      SWARMBOARD_CRASH_FILE: /tmp/swarmboard-crash
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-analyst:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    command: [node, ../../dist/analyst.js]
    healthcheck: *healthcheck
    restart: unless-stopped
    stop_grace_period: 30s
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on:
      provision:
        condition: service_completed_successfully

  cli:
    <<: *confined
    image: ${COMPOSE_PROJECT_NAME}-swarm:latest
    pull_policy: never
    environment:
      SWARMBOARD_URL: nats://broker-1:4222,nats://broker-2:4222,nats://broker-3:4222
      SWARMBOARD_SWARM: /app/examples/research/swarm.yaml
      SWARMBOARD_CREDENTIALS: /run/swarmboard/key.json
    volumes:
      - key-operator:/run/swarmboard:ro
      - type: bind
        source: ../examples/research/sources
        target: /app/examples/research/sources
        read_only: true
    profiles: [cli]
    entrypoint: [swarmboard]
    command: [--help]

volumes:
  state:
  accounts:
  locks:
  key-operator:
  key-admin:
  key-review:
  key-verifier:
  key-retriever:
  key-summarizer:
  key-analyst:
  projection:
  data-1:
  data-2:
  data-3:
