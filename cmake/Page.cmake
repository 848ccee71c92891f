# Builds this source tree again for the browser, in wasm/, and sets tickwireKit if it can:
#   tickwire_kit   wasm/kit: the portable libraries, for tickwire_add_game, and the module with no games
#   tickwire_wasm  also wasm/game.wasm and wasm/verify.wasm, with the stock games
include(cmake/wasm/Outer.cmake)
include(cmake/wasm/Sources.cmake)

function(_tickwire_add_page)
  if(NOT TICKWIRE_PAGE)
    return()
  endif()
  _tickwire_find_wasm_clang("")
  if(tickwireWasmClang)
    _tickwire_wasm_sources(settings problem)
  else()
    set(problem "it needs clang 19 or later, with lld and the libraries for WASI. `scripts/setup page` installs them.")
  endif()
  if(problem)
    _tickwire_wasm_lacks("This build has no page for browsers, as ${problem}")
    return()
  endif()

  find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
  find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
  string(APPEND settings "set(wasmHeaders [[${FMT_INCLUDE_DIR}/fmt]]
  [[${FLATBUFFERS_INCLUDE_DIR}/flatbuffers]] [[${XXHASH_INCLUDE_DIR}/xxhash.h]])
set(wasmFlatc [[$<TARGET_FILE:flatbuffers::flatc>]])
set(TICKWIRE_UNITY ${TICKWIRE_UNITY})
set(TICKWIRE_WERROR ${TICKWIRE_WERROR})")
  set(folder ${PROJECT_BINARY_DIR}/wasm)
  _tickwire_wasm_build(build ${PROJECT_SOURCE_DIR} ${folder} "${settings}")
  add_custom_target(tickwire_wasm COMMAND ${build} VERBATIM
    BYPRODUCTS ${folder}/game.wasm COMMENT "Building the stock games for the browser")
  list(INSERT build 1 -DGOAL=kit)
  add_custom_target(tickwire_kit COMMAND ${build} VERBATIM
    BYPRODUCTS ${folder}/kit/gameless.wasm COMMENT "Building the libraries for the browser")
  add_dependencies(tickwire_wasm tickwire_kit)
endfunction()

_tickwire_add_page()
