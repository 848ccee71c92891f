#!/usr/bin/env bash
# Copies each stock game out as docs/assets.md says, builds it on the installed package, and plays it.
# Usage: copied.sh SOURCE_DIR BUILD_DIR
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/prefix" >/dev/null
cd "$work"

# One reading of the headers serves all, and each game is one unit, which keeps this quick.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(copies LANGUAGES CXX)
find_package(tickwire REQUIRED COMPONENTS sim games)
add_library(player OBJECT player.cpp)
target_link_libraries(player PRIVATE tickwire::games fmt::fmt)
target_precompile_headers(player PRIVATE <algorithm> <fmt/format.h> <tickwire/sim/Match.hpp>)

function(copy name)
  file(GLOB sources ${name}/*.cpp)
  tickwire_add_game(${name} SOURCES ${sources} ${ARGN})
  target_link_libraries(${name}-game PRIVATE tickwire::games fmt::fmt)
  set_target_properties(${name}-game PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_property(TARGET ${name}-game PROPERTY PRECOMPILE_HEADERS)
  target_precompile_headers(${name}-game REUSE_FROM player)
  add_executable(${name} $<TARGET_OBJECTS:player>)
  # Without the stock games' library, so that a copy can borrow nothing from it.
  target_link_libraries(${name} PRIVATE $<TARGET_FILE:${name}-game> tickwire::sim)
endfunction()
END
cat >player.cpp <<'END'
std::vector<tickwire::Game> embeddedGames();

int main() {
  tickwire::Match match{embeddedGames().at(0)};
  match.fillWithBots();
  for (int tick = 0; tick < 30; ++tick) match.step();
  return match.draw().items().empty() ? 1 : 0;
}
END

names=()
for folder in "$1"/sim/games/src/*/; do
  name=$(basename "$folder")
  names+=("$name")
  cp -r "$folder" "$name"
  maker=$name assets=
  [[ ! -d $name/assets ]] || maker=make${name^} assets="ASSETS $name/assets"
  cat >"$name/Main.cpp" <<END
#include <tickwire/sim/Game.hpp>
namespace tickwire::games { Game $maker(); }
tickwire::Game makeGame() { return tickwire::games::$maker(); }
END
  echo "copy($name $assets)" >>CMakeLists.txt
done

cmake -S . -B out -G Ninja "-DCMAKE_PREFIX_PATH=$work/prefix" >/dev/null
cmake --build out --parallel "$(nproc)"
for name in "${names[@]}"; do "out/$name"; done
echo "Built and played: ${names[*]}"
