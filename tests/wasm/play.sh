#!/usr/bin/env bash
# scripts/play must give a link at which the page is served, and open it if asked to.
# Usage: play.sh SOURCE_DIR BIN_DIR
set -euo pipefail
play=$1/scripts/play

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY
export TICKWIRE_BIN=$2 HOME=$work XDG_STATE_HOME=$work BROWSER=$work/browser
mkfifo said opened
# shellcheck disable=SC2016  # The browser expands it.
printf '#!/bin/sh\necho "$1" >opened\n' >browser
chmod +x browser

# start ARGUMENT... sets `link` to the first line printed, and checks that the page is there.
start() {
  "$play" "$@" >said 2>log &
  exec 3<said
  read -r link <&3 || { cat log && exit 1; }
  [[ $link =~ ^http://(127\.0\.0\.1):([0-9]+)/#[0-9a-f]{32}$ ]] || { echo "No link: $link" && exit 1; }
  exec 4<>"/dev/tcp/${BASH_REMATCH[1]}/${BASH_REMATCH[2]}"
  printf 'GET /site.json HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' >&4
  grep "\"game\": *\"$1\"" <&4
}

# The server must end with the script, and its log be shown.
stop() {
  kill $!
  wait $! || true
  cat <&3
  grep -F "$link" log
}

start tanks --browser
[[ $(<opened) == "$link" ]]
stop

start pong --host --bind 127.0.0.1 --port 0
read -r line <&3
[[ $line == "scripts/play --join '127.0.0.1:"* ]]
stop
