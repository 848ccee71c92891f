# The top of Tickwire's WebAssembly build, which Page.cmake starts.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/kit)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(cmake/wasm/Libraries.cmake)
include(cmake/wasm/Module.cmake)

add_subdirectory(sim)
add_subdirectory(protocol)
add_subdirectory(viewer/src)
# Eight games fit only as small code, without the inlining that the engine's headers insist on.
set_property(TARGET tickwire_sim tickwire_games APPEND PROPERTY
  COMPILE_DEFINITIONS always_inline=unused)
set_property(TARGET tickwire_codec tickwire_snapshot tickwire_picture sodium
  APPEND PROPERTY COMPILE_OPTIONS ${wasmBrisk})
set_target_properties(tickwire_games PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

tickwire_wasm_games(stock tickwire/games/Games.hpp "tickwire::games::all()" tickwire::games)

# This takes a twelfth off the download, and so long that only the largest page gets it.
find_program(wasmOpt wasm-opt)
if(wasmOpt AND wasmStrip)
  # The list of features went with the names.
  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext simd)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET stock_game POST_BUILD VERBATIM
    COMMAND ${wasmOpt} -Os ${features} game.wasm -o game.wasm
            || ${CMAKE_COMMAND} -E echo "wasm-opt failed, so the page stays as it was linked")
endif()

tickwire_wasm_games(none tickwire/sim/Game.hpp {} tickwire::sim)
set_target_properties(none_game PROPERTIES OUTPUT_NAME gameless RUNTIME_OUTPUT_DIRECTORY kit)
set_target_properties(none_verify PROPERTIES OUTPUT_NAME unused EXCLUDE_FROM_ALL ON)
add_custom_target(kit DEPENDS none_game tickwire_verifier)

if(BUILD_TESTING)
  add_executable(runtime-test tests/wasm/RuntimeTest.cpp)
  target_link_libraries(runtime-test PRIVATE tickwire::sim PkgConfig::sodium)
  target_compile_options(runtime-test PRIVATE ${wasmLongjmp})
  tickwire_wasm_program(runtime-test)
  tickwire_warnings(runtime-test)
endif()

# For scripts/portable.
get_property(portable GLOBAL PROPERTY TICKWIRE_PORTABLE)
file(GENERATE OUTPUT portable.txt CONTENT "$<JOIN:${portable},\n>\n")
