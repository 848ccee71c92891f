find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# Tests may look inside.
set(protocolHeaders ${PROJECT_SOURCE_DIR}/protocol/src ${PROJECT_SOURCE_DIR}/protocol/internal)

# Child processes, scratch folders, sockets and desktops, for any test.
set(harnessSources ${CMAKE_CURRENT_SOURCE_DIR}/e2e/Process.cpp
  ${CMAKE_CURRENT_SOURCE_DIR}/e2e/Sockets.cpp ${CMAKE_CURRENT_SOURCE_DIR}/e2e/window/Desktop.cpp)
add_library(harness STATIC ${harnessSources})
target_link_libraries(harness PRIVATE tickwire::sim fmt::fmt)
target_include_directories(harness PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(harness PUBLIC TICKWIRE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(harness PRIVATE -O0)
tickwire_warnings(harness)

# tickwire_tests(NAME LIBRARY...) makes NAME_tests from the sources under tests/NAME.
function(tickwire_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(REMOVE_ITEM sources ${harnessSources})
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main fmt::fmt)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Optimising assertions costs minutes of build time and gains nothing.
  target_compile_options(${target} PRIVATE -O0)
  # Nor does the coverage that scripts/fuzz asks for.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitized>:-fno-sanitize=fuzzer-no-link>)
  tickwire_unity(${target})
  tickwire_warnings(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    PROPERTIES TIMEOUT 300)
endfunction()

# Games that are broken on purpose, and the program for them.
add_library(planted_games STATIC planted/PlantedGames.cpp planted/SecretGames.cpp)
target_link_libraries(planted_games PUBLIC tickwire::sim)
tickwire_warnings(planted_games)
add_executable(tickwire-planted planted/main.cpp)
target_link_libraries(tickwire-planted PRIVATE planted_games tickwire::server)

tickwire_tests(sim planted_games tickwire::audio tickwire::games)
target_include_directories(sim_tests PRIVATE
  ${PROJECT_SOURCE_DIR}/sim/src ${PROJECT_SOURCE_DIR}/sim/games/src)
tickwire_tests(assets harness tickwire_embedding JPEG::JPEG PkgConfig::sndfile PNG::PNG)
target_compile_definitions(assets_tests PRIVATE TICKWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(assets_tests tickwire-embedder)
tickwire_tests(protocol harness tickwire::games tickwire::protocol tickwire_schemas)
target_include_directories(protocol_tests PRIVATE ${protocolHeaders})
set_source_files_properties(protocol/replay/FrozenTest.cpp PROPERTIES
  COMPILE_DEFINITIONS TICKWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
tickwire_tests(server harness tickwire::games tickwire::server tickwire::host)
target_include_directories(server_tests PRIVATE
  ${protocolHeaders} ${PROJECT_SOURCE_DIR}/server/src)
# Its players look through 100,000 pictures.
set_source_files_properties(server/OwnPredictionTest.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_compile_definitions(server_tests PRIVATE TICKWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(fuzz EXCLUDE_FROM_ALL)

tickwire_tests(e2e harness planted_games tickwire::games tickwire::udp
  nlohmann_json::nlohmann_json)
target_include_directories(e2e_tests PRIVATE ${PROJECT_SOURCE_DIR}/protocol/internal)
add_library(jumping_clock MODULE planted/JumpingClock.cpp)
target_compile_options(jumping_clock PRIVATE -fno-sanitize=all)
target_link_options(jumping_clock PRIVATE -fno-sanitize=all)
target_compile_definitions(e2e_tests PRIVATE TICKWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  TICKWIRE_JUMPING_CLOCK="$<TARGET_FILE:jumping_clock>")
add_dependencies(e2e_tests tickwire tickwire-planted jumping_clock)

tickwire_tests(helpers harness tickwire::testing tickwire::games planted_games)
target_include_directories(helpers_tests PRIVATE ${protocolHeaders})

if(TICKWIRE_BUILD_VIEWER)
  tickwire_tests(viewer harness tickwire::viewer tickwire::games tickwire::protocol)
  target_link_libraries(viewer_tests PRIVATE tickwire_embedding)
  target_compile_definitions(viewer_tests PRIVATE TICKWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_include_directories(viewer_tests PRIVATE ${PROJECT_SOURCE_DIR}/viewer/src)

  add_executable(tickwire-viewer-bench bench/viewer/ViewerBench.cpp)
  target_link_libraries(tickwire-viewer-bench PRIVATE
    tickwire::viewer tickwire::games tickwire::protocol benchmark::benchmark_main)
  target_include_directories(tickwire-viewer-bench PRIVATE ${PROJECT_SOURCE_DIR}/viewer/src)
  tickwire_warnings(tickwire-viewer-bench)

  # A viewer with no games, to show that it needs none.
  file(CONFIGURE OUTPUT BareViewer.cpp CONTENT [[
#include <tickwire/viewer/Viewer.hpp>
int main(int argc, char** argv) {
  return tickwire::runViewer(argc, argv, [] { return std::vector<tickwire::Game>{}; });
}
]])
  add_executable(bare-viewer ${CMAKE_CURRENT_BINARY_DIR}/BareViewer.cpp)
  target_link_libraries(bare-viewer PRIVATE tickwire::viewer)

  # The listing in docs/viewer.md for the SFML that is installed.
  set(manual ${PROJECT_SOURCE_DIR}/docs/viewer.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
  file(READ ${manual} manualText)
  set(sfmlMajor 2)
  if(TARGET SFML::Graphics)
    set(sfmlMajor 3)
  endif()
  if(NOT manualText MATCHES "### With SFML ${sfmlMajor}\n+```cpp\n([^`]+)```")
    message(FATAL_ERROR "docs/viewer.md has no listing under \"With SFML ${sfmlMajor}\"")
  endif()
  set(listing "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT OwnWindow.cpp @ONLY CONTENT [[
#include <SFML/Graphics.hpp>
#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>
#include <tickwire/viewer/SFMLInputWrapper.hpp>
#include <tickwire/viewer/SFMLRenderer.hpp>
using namespace tickwire;
int main() {
@listing@}
]])
  add_executable(own-window ${CMAKE_CURRENT_BINARY_DIR}/OwnWindow.cpp)
  target_link_libraries(own-window PRIVATE tickwire::viewer tickwire::games)
  tickwire_warnings(own-window)

  add_dependencies(e2e_tests tickwire-viewer tickwire-viewer-bench bare-viewer own-window)
else()
  file(GLOB windowTests e2e/window/*Test.cpp)
  set_source_files_properties(${windowTests} PROPERTIES HEADER_FILE_ONLY ON)
endif()

# scripts/matrix builds this by itself. The target gives clang-tidy and editors its flags.
add_library(matrix_main OBJECT EXCLUDE_FROM_ALL matrix/main.cpp)
target_include_directories(matrix_main PRIVATE ${protocolHeaders})
target_link_libraries(matrix_main PRIVATE tickwire::games tickwire::protocol fmt::fmt)

find_program(TICKWIRE_NODE NAMES node nodejs)
if(tickwireWasm AND TICKWIRE_NODE)
  set(runWasm ${TICKWIRE_NODE} ${PROJECT_SOURCE_DIR}/cmake/wasm/run.mjs)
  add_test(NAME Wasm.runtime COMMAND ${runWasm} ${tickwireWasm}/runtime-test.wasm)
  add_test(NAME Wasm.goldens COMMAND ${runWasm} ${tickwireWasm}/verify.wasm
    ${CMAKE_CURRENT_SOURCE_DIR}/golden)
  add_test(NAME PlayScript.givesALinkToThePage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wasm/play.sh
    ${PROJECT_SOURCE_DIR} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(PlayScript.givesALinkToThePage PROPERTIES TIMEOUT 300)
  add_test(NAME Outsider.page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/page.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(Outsider.page PROPERTIES TIMEOUT 900 COST 500 LABELS outsider)
endif()

# The starter, built here for the window tests and the linter, and then as its user would.
set(starter ${PROJECT_SOURCE_DIR}/sim/games/starter)
tickwire_add_game(starter SOURCES ${starter}/Starter.cpp ASSETS ${starter}/assets)
tickwire_warnings(starter-game)
target_sources(helpers_tests PRIVATE ${starter}/ReplayTest.cpp)
target_link_libraries(helpers_tests PRIVATE starter-game)
add_dependencies(e2e_tests starter)
set(has $<IF:$<BOOL:${TICKWIRE_BUILD_VIEWER}>,ON,OFF> $<IF:$<BOOL:${tickwireWasm}>,ON,OFF>)
# This one builds all of Tickwire again, so only `ctest -C Whole` has it.
set(onlyIf_fetched CONFIGURATIONS Whole)
foreach(how installed fetched frozen)
  add_test(NAME Outsider.${how} ${onlyIf_${how}} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/starter.sh ${how}
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${has})
  set_tests_properties(Outsider.${how} PROPERTIES TIMEOUT 1800 COST 1000 LABELS outsider)
endforeach()
add_test(NAME Outsider.components COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/components.sh
  ${PROJECT_BINARY_DIR})
set_tests_properties(Outsider.components PROPERTIES TIMEOUT 300 LABELS outsider)
add_test(NAME Outsider.copied COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/copied.sh
  ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(Outsider.copied PROPERTIES TIMEOUT 600 LABELS outsider)
add_test(NAME Outsider.firstErrors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/first-errors.sh
  ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR})
set_tests_properties(Outsider.firstErrors PROPERTIES TIMEOUT 300 LABELS outsider)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  add_test(NAME Outsider.packaged COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outsider/package.sh
    ${PROJECT_BINARY_DIR} ${has})
  set_tests_properties(Outsider.packaged PROPERTIES TIMEOUT 300 LABELS outsider)
endif()

if(tickwireWasm AND TICKWIRE_BUILD_VIEWER)
  add_subdirectory(browser)
endif()

add_executable(web-players bench/web/WebPlayers.cpp)
target_link_libraries(web-players PRIVATE harness tickwire::games tickwire::udp)
tickwire_warnings(web-players)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(tickwire-bench ${benchmarks})
target_link_libraries(tickwire-bench PRIVATE
  tickwire::games tickwire::protocol tickwire_schemas benchmark::benchmark_main)
target_include_directories(tickwire-bench PRIVATE
  ${PROJECT_SOURCE_DIR} ${protocolHeaders})
tickwire_warnings(tickwire-bench)
# Each runs once, so that they keep working. Nothing is timed.
add_test(NAME benchmarks COMMAND tickwire-bench --benchmark_min_time=0 --benchmark_filter=-000000)
