# One game's build for the browser. GamePage.cmake's settings describe the game and name the kit.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
include(../Module.cmake)

set(CMAKE_CXX_STANDARD 20)
if(game_CXX_STANDARD MATCHES "^2[36]$")
  set(CMAKE_CXX_STANDARD ${game_CXX_STANDARD})
endif()

# WebAssembly's linker takes archives in any order.
file(GLOB archives ${kit}/*.a)
foreach(library runtime verifier web)
  add_library(tickwire::${library} STATIC IMPORTED)
  set_target_properties(tickwire::${library} PROPERTIES
    IMPORTED_LOCATION ${kit}/libtickwire_${library}.a)
  list(REMOVE_ITEM archives ${kit}/libtickwire_${library}.a)
endforeach()

add_library(rules STATIC)
# CMake lists a file that is not there beside each generated source, and the native precompiled header.
list(FILTER game_SOURCES EXCLUDE REGEX "\\.rule$|/cmake_pch[^/]*$")
foreach(source IN LISTS game_SOURCES)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${game_SOURCE_DIR})
  if(source MATCHES "\\.c$")
    enable_language(C)
  endif()
  target_sources(rules PRIVATE ${source})
endforeach()
target_link_libraries(rules PUBLIC ${archives})

# Of the native flags, those that can change what the code means.
separate_arguments(nativeFlags)
list(APPEND nativeFlags ${game_COMPILE_OPTIONS})
list(FILTER nativeFlags INCLUDE REGEX "^-([DUI].|f(un)?signed-char$|fwrapv$)")
target_compile_options(rules PRIVATE ${nativeFlags} ${wasmFast})
# The native compiler has had its say, and g++ allows these.
target_compile_options(rules PRIVATE -w -Wno-c++11-narrowing)
target_compile_definitions(rules PRIVATE ${game_COMPILE_DEFINITIONS})
# Reading it is half of the time of a small game.
target_precompile_headers(rules PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<tickwire/sim/Game.hpp$<ANGLE-R>>")

# A library that is all headers can come from the system's folders, once WASI's own have been searched.
list(REMOVE_ITEM game_INCLUDE_DIRECTORIES "" ${nativeIncludes})
list(FILTER nativeIncludes INCLUDE REGEX "/include$")
list(FILTER nativeIncludes EXCLUDE REGEX "/(gcc|clang)/")
list(TRANSFORM nativeIncludes PREPEND -idirafter)
target_include_directories(rules PUBLIC ${game_INCLUDE_DIRECTORIES})
target_compile_options(rules PUBLIC ${nativeIncludes})

tickwire_wasm_games(own ${name}/Games.hpp "embeddedGames()" rules)
