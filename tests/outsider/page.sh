#!/usr/bin/env bash
# Shows which page an outsider's game gets from the installed package, as the game and the machine
# change. It builds with make, where starter.sh has Ninja.
# Usage: page.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
source=$1 build=$2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$build" --prefix "$work/the prefix" >/dev/null
gameless=$(find "$work/the prefix" -name gameless.wasm)
mkdir -p "$work/my game"/{golden,own}
cd "$work/my game"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(mine LANGUAGES CXX)
find_package(tickwire REQUIRED COMPONENTS server)
tickwire_add_game(mine SOURCES Game.cpp)

add_library(other STATIC Other.cpp)
target_link_libraries(mine-game PRIVATE other)
target_include_directories(mine-game PRIVATE own)
target_compile_definitions(mine-game PRIVATE "NAME=\"mine\"")
target_compile_options(mine-game PRIVATE -DHEIGHT=600 -fstack-protector-all)
target_sources(mine-game PRIVATE Width.cpp)

add_executable(by-hand Main.cpp)
target_link_libraries(by-hand PRIVATE mine-game tickwire::server)
enable_testing()
tickwire_test_in_wasm(mine golden)
END
echo 'int width();' >own/Width.hpp
echo 'int width() { return 800; }' >Width.cpp
echo 'int other() { return 1; }' >Other.cpp
cat >Main.cpp <<'END'
#include <mine/Games.hpp>
#include <tickwire/server/Program.hpp>

int main(int argc, char** argv) { return tickwire::runProgram(argc, argv, embeddedGames); }
END

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# says STATUS WORDS COMMAND... CMake wraps its lines, so any white space counts as one.
says() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=1
  [[ $status == "$1" && $(tr -s '[:space:]' ' ' <<<"$output") == *"$2"* ]] ||
    fail "${*:3} should end with $1 and say '$2', and it said: $output"
}

# writeStep STATEMENT
writeStep() {
  cat >Game.cpp <<END
#include <fstream>

#include <Width.hpp>
#include <fmt/format.h>
#include <tickwire/sim/Game.hpp>

using namespace tickwire;
int other();

void moveTo(World& world, int x, int y) {
  world.edit(world.all<SpriteGraphicsComponent>()[0])->position = {x, y};
}
void setup(GameEngine& engine) { engine.addSprite({}, SpriteGraphicsComponent{}); }
void step(World& world) { $1; }
Game makeGame() { return {.name = NAME, .setup = setup, .step = step}; }
END
}

configure() { cmake -S . -B out -G "Unix Makefiles" "-DCMAKE_PREFIX_PATH=$work/the prefix" "$@"; }
rebuild() { cmake --build out --parallel "$(nproc)"; }
record() { out/mine run mine --ticks 5 --detail full --record golden/a.twr --force; }
isGameless() { rm -rf site && "out/$1" site site >/dev/null && cmp --quiet site/game.wasm "$gameless"; }

writeStep 'moveTo(world, world.random().below(width()), HEIGHT)'
configure
rebuild
record
says 0 'ok: 5 ticks of mine' ctest --test-dir out --verbose
! isGameless mine || fail "the page lacks the game"
isGameless by-hand || fail "a program that calls runProgram itself lacks the package's page"
[[ $(rebuild) != *"for the browser"* ]] || fail "a build with no change built for the browser"

# g++ evaluates these arguments from the right, and clang from the left.
if ! grep -qs 'CXX_COMPILER_ID "Clang"' out/CMakeFiles/*/CMakeCXXCompiler.cmake; then
  writeStep 'moveTo(world, world.random().below(width()), world.random().below(HEIGHT))'
  rebuild
  record
  out/mine replay verify golden
  says 1 'position.x' ctest --test-dir out --output-on-failure
fi

writeStep 'moveTo(world, other(), 0)'
says 0 'undefined symbol: other()' rebuild
isGameless mine || fail "a game that links a library lacks the package's page"
says 1 'did not build for the browser' ctest --test-dir out --output-on-failure

writeStep 'moveTo(world, std::ifstream{"level"}.good(), 0)'
says 0 "The page of mine will play from the server's frames" rebuild
isGameless mine || fail "a game that reads a file lacks the package's page"
configure -DTICKWIRE_PAGE=ON
says 1 'ifstream' rebuild

noClang=-DTICKWIRE_WASM_CLANG=/bin/false
says 1 'apt-get install clang-' configure $noClang
says 0 'apt-get install clang-' configure -DTICKWIRE_PAGE=AUTO
rebuild
isGameless mine || fail "without the toolchain the game lacks the package's page"
says 0 'Disabled' ctest --test-dir out

# A source build says what to install, also in a folder where scripts/play went without the page.
cmake -S "$source" -B "$work/source" -DBUILD_TESTING=OFF -DTICKWIRE_BUILD_VIEWER=OFF \
  -DTICKWIRE_PAGE_THIS_TIME=OFF
says 0 'scripts/setup page' cmake -S "$source" -B "$work/source" $noClang
