#!/usr/bin/env bash
# Builds the starter outside the checkout, as its user would, and uses it.
# `frozen` takes the starter and the tutorial's listings as 0.1 had them.
# Usage: starter.sh installed|fetched|frozen SOURCE_DIR BUILD_DIR HAS_VIEWER HAS_PAGE
set -euo pipefail
how=$1 source=$2 build=$3 hasViewer=$4 hasPage=$5

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
frozen=$source/tests/frozen/programs-0.1
if [[ $how == frozen ]]; then cp -r "$frozen/starter" game; else cp -r "$source/sim/games/starter" game; fi
# Paths below here count as relative, so that ccache knows the files again in the next run.
export CCACHE_BASEDIR=$work CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command that must fail, and say these words.
refuses() {
  local words=$1 output
  shift
  if output=$("$@" 2>&1); then fail "$* succeeded"; fi
  grep -qF -- "$words" <<<"$output" || fail "$* did not say '$words' in: $output"
}

# Puts the fetched copy's build folder where BUILD_DIR lies in the checkout, with the same C sources
# and warnings. ccache then knows every file of the build for the browser.
shareWasmBuild() {
  local copy=$work/out/_deps/tickwire-src base
  base=$copy/$(dirname "$(realpath --relative-base="$source" "$build")")
  setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
  mkdir -p "$base/tickwire-build"
  cp -r "$(setting TICKWIRE_WASM_SOURCES)" "$base/tickwire-build/wasm-sources"
  cmake -B out -S game -UTICKWIRE_WASM_SOURCES -DTICKWIRE_PAGE=ON "-DTICKWIRE_WERROR=$(setting TICKWIRE_WERROR)" \
    "-DFETCHCONTENT_SOURCE_DIR_TICKWIRE=$copy" "-DFETCHCONTENT_BASE_DIR=$(realpath "$base")"
}

if [[ $how != fetched ]]; then
  cmake --install "$build" --prefix prefix >/dev/null
  prefix/bin/tickwire games | grep '^pong'
  cmake -S game -B out -DCMAKE_PREFIX_PATH="$work/prefix" -DTICKWIRE_PAGE="$hasPage"
else
  mkdir origin
  cp -r "$source"/{CMakeLists.txt,cmake,schemas,sim,protocol,server,viewer,tests} origin
  git -C origin init --quiet --initial-branch=main
  git -C origin add .
  git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m copy
  # Unoptimised, which builds fastest, and must give the same hashes.
  cmake -S game -B out -DTICKWIRE_GIT="file://$work/origin" -DTICKWIRE_BUILD_VIEWER="$hasViewer" \
    -DCMAKE_BUILD_TYPE=None -DTICKWIRE_PAGE=OFF
  [[ $hasPage != ON ]] || shareWasmBuild
fi
targets=(starter starter-tests)
[[ $hasViewer != ON ]] || targets+=(starter-viewer)
cmake --build out --target "${targets[@]}"

(($(wc -l <game/Starter.cpp) <= 80)) || fail "the starter has more than 80 lines"
if [[ $how == frozen ]]; then
  refuses 'the engine changed' ctest --test-dir out --output-on-failure
  out/starter replay update game/golden
  cmp game/golden/flight.engine-1.twr "$frozen/starter/golden/flight.twr"
fi
ctest --test-dir out --output-on-failure --no-tests=error
if [[ $hasPage == ON ]]; then
  out/starter site site
  grep -qaF ship.png site/game.wasm || fail "the starter's page lacks the game"
  [[ $how == frozen ]] || ctest --test-dir out --tests-regex starter-wasm | grep Passed
fi
out/starter run starter --record match.twr | grep 'wins'
out/starter replay verify match.twr
out/starter check starter --runs 3 --out failures
[[ $hasViewer != ON ]] || refuses 'choose from starter' out/starter-viewer --local pong

rebuild() { cmake --build out --target "$@" >/dev/null; }

runListing() {
  cp "$1" game/Starter.cpp
  rebuild starter
  out/starter run starter --ticks 60
}

if [[ $how == frozen ]]; then
  for listing in "$frozen"/tutorial-*.cpp; do runListing "$listing"; done
fi
[[ $how == installed ]] || exit 0

sed -i 's/0\.96/0.95/' game/Starter.cpp
rebuild starter-tests
refuses Drag ctest --test-dir out --output-on-failure

# The tutorial's whole listings must build and run; its excerpts must be the starter's own lines.
awk '/^```cpp/ { file = "listing" ++count ".cpp"; next } /^```/ { file = "" } file { print > file }' \
  "$source/docs/tutorial.md"
for listing in listing*.cpp; do
  if grep -q '^#include' "$listing"; then
    runListing "$listing"
  elif [[ $(cat "$source"/sim/games/starter/*.cpp) != *"$(cat "$listing")"* ]]; then
    fail "the tutorial shows code that the starter does not have: $(cat "$listing")"
  fi
done

echo 'not a picture' >game/assets/ship.png
refuses '"ship.png" is not a readable PNG' cmake --build out --target starter
rm game/assets/ship.png
rebuild starter
refuses 'missing texture "ship.png"' out/starter run starter --ticks 1
