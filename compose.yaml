# Two nodes on one Redis. Either serves any table: http://127.0.0.1:8765/ and http://127.0.0.1:8766/.
# PUBLISH_ON=0.0.0.0 lets other machines in. Redis is never published.
# TRUSTED_PROXY and PUBLIC_URL are for a proxy in front: see docs/operate/proxy.md.

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  environment:
    CONTINENTAL_REDIS_URL: redis://redis:6379
    CONTINENTAL_ARCHIVE: /data/archive
    CONTINENTAL_PUBLIC_URL: ${PUBLIC_URL:-}
    CONTINENTAL_TRUSTED_PROXY: ${TRUSTED_PROXY:-}
  volumes: ["archive:/data"]  # a new volume takes the owner of the image's /data
  depends_on:
    redis:
      condition: service_healthy

services:
  node-1:
    <<: *node
    ports: ["${PUBLISH_ON:-127.0.0.1}:8765:8765"]

  node-2:
    <<: *node
    ports: ["${PUBLISH_ON:-127.0.0.1}:8766:8765"]

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    restart: unless-stopped
    volumes: ["games:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

# Fixed, because a proxy on the host reaches the nodes from the gateway's address.
networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1

volumes:
  games:
  archive:
