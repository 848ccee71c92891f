# The part of tickwire_add_game that builds the game for the browser.
#
# It stands on the kit: a folder with Tickwire's libraries as WebAssembly, and gameless.wasm. The
# global properties TICKWIRE_KIT and TICKWIRE_KIT_CLANG give that folder, if there is one, and the
# major version of the clang that made it.
include(${CMAKE_CURRENT_LIST_DIR}/wasm/Outer.cmake)

# tickwire_test_in_wasm(NAME FOLDER) adds the test NAME-wasm, which verifies each recording in or below
# FOLDER with the game as browsers get it. That is another compiler and standard library, so it finds
# what C++ leaves open, such as the order of a call's arguments. It needs node.
function(tickwire_test_in_wasm name folder)
  if(NOT TARGET ${name}-game)
    message(FATAL_ERROR "Call tickwire_add_game(${name} ...) before tickwire_test_in_wasm")
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  get_target_property(build ${name}-game TICKWIRE_WASM_FOLDER)
  find_program(TICKWIRE_NODE NAMES node nodejs DOC "Runs the tests of a game's build for the browser")
  add_test(NAME ${name}-wasm COMMAND ${TICKWIRE_NODE}
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wasm/run.mjs ${build}/verify.wasm ${folder})
  if(build AND NOT TICKWIRE_NODE)
    message(STATUS "The test ${name}-wasm is disabled until node is installed (Debian: nodejs)")
  endif()
  if(NOT build OR NOT TICKWIRE_NODE)
    set_tests_properties(${name}-wasm PROPERTIES DISABLED ON)
  endif()
endfunction()

# Defines web::FUNCTION() in TARGET, as the page around MODULE. With no module it returns `otherwise`.
function(_tickwire_define_page target function module otherwise)
  set(body "  return ${otherwise};")
  if(module)
    tickwire_embed(${target} ${function}Module ${module} GZIP)
    set(body "  static const auto files = pageAround(embedded::${function}Module());\n  return files;")
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <tickwire/server/BuiltPage.hpp>

namespace tickwire::embedded {
std::span<const std::uint8_t> @function@Module();
}  // namespace tickwire::embedded

tickwire::web::PageFiles tickwire::web::@function@() {
@body@
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()

# Sets `kit` to the kit's folder if the game can be compiled for the browser, and else says why not.
function(_tickwire_find_kit kit name)
  get_property(folder GLOBAL PROPERTY TICKWIRE_KIT)
  get_property(version GLOBAL PROPERTY TICKWIRE_KIT_CLANG)
  set(${kit} "" PARENT_SCOPE)
  if(NOT TICKWIRE_PAGE)
    return()
  elseif(NOT folder)
    # A build from source has said so already.
    if(NOT TARGET tickwire_server)
      _tickwire_wasm_lacks("${name} has no page for browsers, as this Tickwire was built without one. \
Run `scripts/setup page` in its source, and build and install it again.")
    endif()
    return()
  endif()
  _tickwire_find_wasm_clang(${version})
  if(tickwireWasmClang)
    set(${kit} ${folder} PARENT_SCOPE)
  else()
    _tickwire_wasm_lacks("The page of ${name} will play from the server's frames. To predict, it \
needs clang ${version} for WASI. On Debian, run this and configure again:\n  apt-get install \
clang-${version} lld-${version} wasi-libc libc++-${version}-dev-wasm32 \
libclang-rt-${version}-dev-wasm32")
  endif()
endfunction()

function(_tickwire_add_game_page name generated)
  _tickwire_find_kit(kit ${name})
  set(module "")
  if(kit)
    set(folder ${generated}/wasm)
    set(module ${generated}/game.wasm)
    set_target_properties(${name}-game PROPERTIES TICKWIRE_WASM_FOLDER ${folder})

    # Read when the build is generated, so that what is set on NAME-game later counts too.
    set(settings "# TICKWIRE_PAGE is ${TICKWIRE_PAGE}.\nset(name ${name})\nset(kit [[${kit}]])\n")
    foreach(property SOURCE_DIR SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS
                     CXX_STANDARD)
      string(APPEND settings "set(game_${property} [==[$<TARGET_PROPERTY:${name}-game,${property}>]==])\n")
    endforeach()
    string(APPEND settings "set(nativeFlags [==[${CMAKE_CXX_FLAGS}]==])
set(nativeIncludes [[${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}]])")
    _tickwire_wasm_build(build ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wasm/game ${folder} "${settings}")

    if(TICKWIRE_PAGE STREQUAL AUTO)
      list(PREPEND build -DFALLBACK=${kit}/gameless.wasm)
    endif()
    # After the native library, which is made again whenever a source or header changes. So its
    # compiler reports a mistake, and whatever the project generates is there.
    add_custom_command(OUTPUT ${module} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DGAME=${name} -DMODULE=${module} ${build}
      DEPENDS ${name}-game ${folder}/Settings.cmake ${kit}/gameless.wasm
              ${kit}/libtickwire_verify.a ${kit}/libtickwire_verifier.a
      COMMENT "Building ${name} for the browser")
    if(TARGET tickwire_kit)
      add_dependencies(${name} tickwire_kit)
    endif()
  endif()
  _tickwire_define_page(${name} builtPage "${module}" "gamelessPage()")
endfunction()
