#!/usr/bin/env bash
# Builds the Dockerfile and runs its image with no container engine: it plays a game, restarts, and is backed up and
# restored through pipes. It needs root, and Debian's buildah and debootstrap. `make try-image` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
port=${PORT:-18765}
work=$(mktemp -d)
export BUILDAH_ISOLATION=chroot

builder() { buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

# The data is mounted at /mnt, because buildah can hide a mount behind the image's volume /data.
in_image() {
    builder run --network host --volume "$work/mnt:/mnt" --env CONTINENTAL_DATA_DIR="/mnt/$data" \
        --env CONTINENTAL_HOST=127.0.0.1 --env CONTINENTAL_PORT="$port" server -- "$@"
}

start() {
    in_image sh -c 'echo $$ > /mnt/pid; exec continental serve' &
    running=$!
    for _ in $(seq 60); do
        if in_image "${health_check[@]}" 2>/dev/null; then return; fi
        sleep 1
    done
    echo "the image's health check does not pass" >&2
    return 1
}

# buildah passes no signal on, so the server's own process gets it.
stop() {
    kill "$(cat "$work/mnt/pid")"
    wait "$running"
    running=
}

record() { curl --silent --show-error --fail --noproxy '*' "http://127.0.0.1:$port/v1/tables/$table/record"; }

running=
trap '[ -z "$running" ] || stop || true; rm -rf "$work"' EXIT

echo "== A stand-in for the base image, with this machine's sources of packages"
base=$(awk '$1 == "FROM" { print $2; exit }' Dockerfile)
# shellcheck disable=SC2016  # apt fills these in
mirror=$(apt-get indextargets --format '$(REPO_URI) $(ORIGIN) $(LABEL)' | awk '$2 $3 == "DebianDebian" { print $1 }' | sort -u)
debootstrap --variant=minbase --include=python3-venv,python-is-python3,ca-certificates "${base##*-}" "$work/base" \
    "${mirror%%$'\n'*}" > /dev/null
for file in /etc/pip.conf /etc/ssl/certs/ca-certificates.crt; do
    [ ! -e "$file" ] || cp "$file" "$work/base$file"
done
builder from --name base scratch > /dev/null
builder add --quiet base "$work/base" /
builder config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin --env PIP_CERT=/etc/ssl/certs/ca-certificates.crt base
builder commit --quiet --rm base "$base" > /dev/null

echo "== The image"
builder build --quiet --pull-never --network host --format docker --tag continental .
builder from --pull-never --name server continental > /dev/null
mapfile -t health_check < <(builder inspect --format '{{range .Docker.Config.Healthcheck.Test}}{{println .}}{{end}}' server | sed '1d; /^$/d')
install -d -o 10001 "$work/mnt"
chmod 711 "$work"

echo "== A game"
data=first
start
in_image python - "ws://127.0.0.1:$port/v1/ws" < examples/plain_bot.py
table=$(in_image continental admin tables --finished | awk 'NR == 2 { print $1 }')
record > "$work/mnt/record.json"
in_image continental verify /mnt/record.json

echo "== A restart, and a backup through a pipe"
stop
start
record | cmp - "$work/mnt/record.json"
in_image continental backup - | cat > "$work/backup"
stop

echo "== The backup, restored through a pipe"
data=restored
in_image continental restore - < <(cat "$work/backup")
start
record | cmp - "$work/mnt/record.json"
in_image continental admin status
stop
echo "The image works."
