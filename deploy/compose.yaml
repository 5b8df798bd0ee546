# One server with its own Redis, behind Caddy. It reads DOMAIN, CLUB and DATA from .env: see docs/operate/deploy.md.

services:
  continental:
    build: ..
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    environment:
      CONTINENTAL_CLUB: ${CLUB:-}
      CONTINENTAL_DATA_DIR: /data/${DATA:-first}  # a restore goes to another folder of the volume
      CONTINENTAL_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=cards.example.org in deploy/.env}
      CONTINENTAL_TRUSTED_PROXY: 172.29.88.254  # Caddy
    volumes: ["data:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: continental:8765
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      default:
        ipv4_address: 172.29.88.254  # the last, since other containers get theirs from the start

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.88.0/24

volumes:
  data:
  certificates:
