# For use inside a WebAssembly build: Tickwire's own, or that of one game.

# tickwire_wasm_program(TARGET [REACTOR] [WHOLE LIBRARY...]) makes TARGET.wasm of an executable. A
# reactor has exports in place of `main`. Nothing in the program refers to those, so their library is
# linked whole. So is the runtime, which then comes before the parts of libc++ that it replaces.
function(tickwire_wasm_program target)
  cmake_parse_arguments(PARSE_ARGV 1 program REACTOR "" WHOLE)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE
    -Wl,--whole-archive ${program_WHOLE} tickwire::runtime -Wl,--no-whole-archive)
  if(program_REACTOR)
    target_link_options(${target} PRIVATE -mexec-model=reactor ${wasmStrip})
  endif()
endfunction()

# tickwire_wasm_games(NAME HEADER EXPRESSION LIBRARY...) links two programs with the games that the
# expression gives: NAME_game, the page's game.wasm, and NAME_verify, which verifies a recording.
function(tickwire_wasm_games name header expression)
  file(CONFIGURE OUTPUT ${name}/Games.cpp @ONLY CONTENT [[
#include <@header@>

namespace tickwire::web {
std::vector<Game> games() { return @expression@; }
}  // namespace tickwire::web
]])
  add_library(${name}_list OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}/Games.cpp)
  target_link_libraries(${name}_list PUBLIC ${ARGN})
  foreach(program game verify)
    add_executable(${name}_${program})
    target_link_libraries(${name}_${program} PRIVATE ${name}_list)
    set_target_properties(${name}_${program} PROPERTIES OUTPUT_NAME ${program})
  endforeach()
  tickwire_wasm_program(${name}_game REACTOR WHOLE tickwire::web)
  tickwire_wasm_program(${name}_verify WHOLE tickwire::verifier)
endfunction()
