include(${CMAKE_CURRENT_LIST_DIR}/GamePage.cmake)

# tickwire_add_game(NAME SOURCES FILE... [ASSETS DIR])
#
# The sources define `tickwire::Game makeGame()`. This makes three targets:
#   NAME         the headless program, with every command of `tickwire`, given the component server
#   NAME-viewer  its viewer, given the component viewer
#   NAME-game    a library for tests and tools. Its <NAME/Games.hpp> declares `embeddedGames()`:
#                the game, with each file in or below DIR, named by its path from DIR.
#                One that is unreadable or past a limit fails the build
function(tickwire_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" ASSETS SOURCES)
  if(NOT game_SOURCES OR game_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: tickwire_add_game(NAME SOURCES FILE... [ASSETS DIR])")
  endif()
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/${name})
  add_library(${name}-game STATIC ${game_SOURCES} ${generated}/Games.cpp)
  target_include_directories(${name}-game PUBLIC ${generated}/include)
  target_link_libraries(${name}-game PUBLIC tickwire::sim)
  # Reading it is a quarter of the time that an edit takes. CMAKE_DISABLE_PRECOMPILE_HEADERS stops this.
  target_precompile_headers(${name}-game PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:<tickwire/sim/Game.hpp$<ANGLE-R>>")

  set(addAssets "")
  if(game_ASSETS)
    _tickwire_embed_assets(${name} ${name}-game ${game_ASSETS} embeddedAssets)
    set(addAssets "  game = tickwire::detail::withAssets(std::move(game), tickwire::detail::embeddedAssets());\n")
  endif()

  file(CONFIGURE OUTPUT ${generated}/include/${name}/Games.hpp CONTENT [[
#pragma once

#include <tickwire/sim/Game.hpp>

std::vector<tickwire::Game> embeddedGames();
]])
  file(CONFIGURE OUTPUT ${generated}/Games.cpp @ONLY CONTENT [[
#include <@name@/Games.hpp>
#include <tickwire/sim/detail/Embedded.hpp>

tickwire::Game makeGame();

std::vector<tickwire::Game> embeddedGames() {
  tickwire::Game game = makeGame();
@addAssets@  return {game};
}
]])

  if(TARGET tickwire::server)
    _tickwire_add_program(${name} server Program
      "#include <tickwire/server/BuiltPage.hpp>" ", tickwire::web::builtPage()")
    _tickwire_add_game_page(${name} ${generated})
  endif()
  if(TARGET tickwire::viewer)
    _tickwire_add_program(${name}-viewer viewer Viewer "" "")
  endif()
endfunction()

# All in one step, as some limits are of all together. An edit of the game's code does not repeat it.
# A build for another machine sets TICKWIRE_EMBEDDER to a tickwire-embedder that runs on this one.
function(_tickwire_embed_assets name target folder function)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/${name})
  set(embedder tickwire::embedder)
  if(TICKWIRE_EMBEDDER)
    set(embedder ${TICKWIRE_EMBEDDER})
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "The ASSETS folder of ${name} does not exist: ${folder}")
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  # An editor's hidden files come and go, and some are links to nowhere.
  list(FILTER files EXCLUDE REGEX "(^|/)\\.")
  # It changes when a file is removed or renamed, which no file's time shows.
  file(CONFIGURE OUTPUT ${generated}/assets.txt CONTENT "@files@" @ONLY)
  list(TRANSFORM files PREPEND ${folder}/)
  add_custom_command(OUTPUT ${generated}/Assets.cpp VERBATIM
    COMMAND ${embedder} ${folder} ${generated}/Assets.cpp ${function}
    DEPFILE ${generated}/Assets.cpp.d
    DEPENDS ${embedder} ${generated}/assets.txt ${files}
    COMMENT "Embedding the assets of ${name}")
  target_sources(${target} PRIVATE ${generated}/Assets.cpp)
  set_source_files_properties(${generated}/Assets.cpp PROPERTIES
    COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Gives TARGET a function tickwire::detail::NAMEAssets() for each GAMES/NAME/assets.
function(_tickwire_embed_stock_assets target games)
  file(GLOB folders CONFIGURE_DEPENDS ${games}/*/assets)
  foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH game)
    cmake_path(GET game FILENAME game)
    _tickwire_embed_assets(${game} ${target} ${folder} ${game}Assets)
  endforeach()
endfunction()

macro(_tickwire_add_program target module entry include argument)
  file(CONFIGURE OUTPUT ${generated}/${entry}.cpp CONTENT "#include <${name}/Games.hpp>
#include <tickwire/${module}/${entry}.hpp>
${include}

int main(int argc, char** argv) { return tickwire::run${entry}(argc, argv, embeddedGames${argument}); }
")
  add_executable(${target} ${generated}/${entry}.cpp)
  target_link_libraries(${target} PRIVATE ${name}-game tickwire::${module})
endmacro()
