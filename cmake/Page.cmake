# Builds this source tree again for the browser, in wasm/. If it can, it sets tickwireWasm to
# that folder, and makes these targets:
#   tickwire_kit           wasm/kit: the libraries, for tickwire_add_game, and the module with no games
#   tickwire_wasm          also wasm/game.wasm and wasm/verify.wasm, with the stock games
#   tickwire_wasm_schemas  only the generated headers and wasm/compile_commands.json, for clang-tidy
include(cmake/wasm/Sources.cmake)

function(_tickwire_add_page)
  if(NOT TICKWIRE_PAGE)
    return()
  endif()
  _tickwire_find_wasm_clang("")
  if(tickwireWasmClang)
    _tickwire_wasm_sources(settings problem)
  else()
    set(problem "it needs clang 19 or later, with lld and the libraries for WASI. On Debian, \
${PROJECT_SOURCE_DIR}/scripts/setup page installs them. Then configure again.")
  endif()
  if(problem)
    _tickwire_wasm_lacks("This build has no page for browsers, as ${problem}")
    return()
  endif()

  find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
  find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
  set(isTested $<AND:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<BOOL:${BUILD_TESTING}>>)
  string(APPEND settings "set(wasmHeaders [[${FMT_INCLUDE_DIR}/fmt]]
  [[${FLATBUFFERS_INCLUDE_DIR}/flatbuffers]] [[${XXHASH_INCLUDE_DIR}/xxhash.h]])
set(wasmFlatc [[$<TARGET_FILE:flatbuffers::flatc>]])
set(TICKWIRE_EMBEDDER [[$<TARGET_FILE:tickwire-embedder>]])
set(BUILD_TESTING ${isTested})
set(TICKWIRE_UNITY ${TICKWIRE_UNITY})
set(TICKWIRE_WERROR ${TICKWIRE_WERROR})")
  set(folder ${PROJECT_BINARY_DIR}/wasm)
  set(kit ${folder}/kit)
  _tickwire_wasm_build(build ${PROJECT_SOURCE_DIR} ${folder} "${settings}")
  add_custom_target(tickwire_wasm COMMAND ${CMAKE_COMMAND} ${build} VERBATIM
    BYPRODUCTS ${folder}/game.wasm COMMENT "Building the stock games for the browser")
  add_custom_target(tickwire_wasm_schemas COMMAND ${CMAKE_COMMAND} -DGOAL=tickwire_schemas ${build}
    VERBATIM)
  add_custom_target(tickwire_kit COMMAND ${CMAKE_COMMAND} -DGOAL=kit ${build} VERBATIM
    BYPRODUCTS ${kit}/gameless.wasm ${kit}/libtickwire_verify.a ${kit}/libtickwire_verifier.a
    COMMENT "Building the libraries for the browser")
  add_dependencies(tickwire_wasm tickwire_kit tickwire-embedder)

  set_property(GLOBAL PROPERTY TICKWIRE_KIT ${kit})
  set_property(GLOBAL PROPERTY TICKWIRE_KIT_CLANG ${tickwireWasmVersion})
  set(tickwireWasm ${folder} PARENT_SCOPE)
endfunction()

# Gives `library` web::gamelessPage() and web::pageAround(), and `program` the stock web::builtPage().
function(tickwire_embed_pages library program)
  if(NOT tickwireWasm)
    _tickwire_define_page(${library} gamelessPage "" {})
    _tickwire_define_page(${program} builtPage "" {})
    return()
  endif()
  _tickwire_define_page(${library} gamelessPage ${tickwireWasm}/kit/gameless.wasm "")
  _tickwire_define_page(${program} builtPage ${tickwireWasm}/game.wasm "")
  add_dependencies(${library} tickwire_kit)
  add_dependencies(${program} tickwire_wasm)

  set(folder ${PROJECT_SOURCE_DIR}/viewer/src/web/page)
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES OFF RELATIVE ${folder} ${folder}/[a-zA-Z]*[a-z])
  foreach(file IN LISTS files)
    string(MAKE_C_IDENTIFIER page_${file} name)
    tickwire_embed(${library} ${name} ${folder}/${file} GZIP)
    string(APPEND declarations "std::span<const std::uint8_t> ${name}();\n")
    string(APPEND entries "      {\"${file}\", embedded::${name}()},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${library}/pageAround.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <tickwire/server/BuiltPage.hpp>

namespace tickwire::embedded {
@declarations@}  // namespace tickwire::embedded

namespace tickwire::web {
std::vector<PageFile> pageAround(std::span<const std::uint8_t> gzippedModule) {
  return {
@entries@      {"game.wasm", gzippedModule}};
}
}  // namespace tickwire::web
]])
  target_sources(${library} PRIVATE ${source})
endfunction()

_tickwire_add_page()
