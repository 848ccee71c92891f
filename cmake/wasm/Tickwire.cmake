# The top of Tickwire's WebAssembly build, which Page.cmake starts.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/kit)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(cmake/wasm/Libraries.cmake)
include(cmake/wasm/Module.cmake)

add_subdirectory(sim)
add_subdirectory(protocol)
add_subdirectory(viewer/src)
target_compile_options(tickwire_sim PRIVATE ${wasmFast})
target_compile_options(tickwire_games PRIVATE ${wasmFast})
set_target_properties(tickwire_games PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

tickwire_wasm_games(stock tickwire/games/Games.hpp "tickwire::games::all()" tickwire::games)

tickwire_wasm_games(none tickwire/sim/Game.hpp {} tickwire::sim)
set_target_properties(none_game PROPERTIES OUTPUT_NAME gameless RUNTIME_OUTPUT_DIRECTORY kit)
set_target_properties(none_verify PROPERTIES OUTPUT_NAME unused EXCLUDE_FROM_ALL ON)
add_custom_target(kit DEPENDS none_game tickwire_verifier)
