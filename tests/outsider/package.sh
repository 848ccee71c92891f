#!/usr/bin/env bash
# Makes the Debian package, unpacks it elsewhere, and serves, plays and verifies a match with it.
# Usage: package.sh BUILD_DIR HAS_VIEWER HAS_PAGE
set -euo pipefail
build=$1 hasViewer=$2 hasPage=$3

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
dpkg-deb --extract tickwire_*.deb root
dpkg-deb --field tickwire_*.deb Depends | tee depends
grep -q libsodium depends
dpkg-deb --field tickwire_*.deb Maintainer | grep -Eq '^[^<>]+ <[^@ ]+@[^@ ]+>$'
manual=root/usr/share/doc/tickwire
test -s $manual/copyright
zcat $manual/changelog.gz | dpkg-parsechangelog --file - --show-field Version >version
dpkg-deb --field tickwire_*.deb Version | cmp - version
for page in "$manual"/*.md "$manual"/docs/{,guides/}*.md; do
  while read -r link; do
    [[ -e ${page%/*}/$link ]] || { echo "$page links to $link, which is not installed" && exit 1; }
  done < <(grep -oP '\]\(\K[\w./-]+(?=[#)])' "$page")
done
export PATH=$work/root/usr/bin:$PATH HOME=$work XDG_STATE_HOME=$work

mkfifo line
tickwire serve tictactoe --port 0 --record matches >line &
server=$!
exec 3<line
read -r address <&3
tickwire bot "$address" --count 2 --until-result
kill "$server"
wait "$server"
tickwire replay verify matches

if [[ $hasPage == ON ]]; then
  tickwire site site
  test -s site/index.html
  grep -qaF tictactoe site/game.wasm
  test -s "$(find root -name gameless.wasm)"
  test -s $manual/licences/wasi-libc
  grep -q 'Frank Denis' $manual/licences/libsodium-dev
fi

[[ $hasViewer == ON ]] || exit 0
grep -q libsfml-graphics depends
grep -q Bitstream root/usr/share/doc/tickwire/licences/fonts-dejavu-core
Xvfb -displayfd 1 -nolisten tcp -screen 0 64x64x24 >line &
exec 3<line
read -r display <&3
DISPLAY=:$display tickwire-viewer matches/*.twr --export pictures --at 1
test -s pictures/*-000001.png
