# One build has one compiler, so a native build runs each WebAssembly build as a project of its own.

set(TICKWIRE_PAGE AUTO CACHE STRING
  "Compile for the browser: ON, OFF, or AUTO, which goes without if something is missing")
# The scripts share a folder with their user, so what they choose is not kept.
if(DEFINED TICKWIRE_PAGE_THIS_TIME)
  set(TICKWIRE_PAGE ${TICKWIRE_PAGE_THIS_TIME})
  unset(TICKWIRE_PAGE_THIS_TIME CACHE)
endif()
if(NOT TICKWIRE_PAGE MATCHES "^(AUTO|ON|OFF)$")
  message(FATAL_ERROR "TICKWIRE_PAGE is \"${TICKWIRE_PAGE}\": choose from AUTO, ON and OFF")
endif()
set(TICKWIRE_WASM_CLANG "" CACHE FILEPATH "The clang that compiles for the browser")
set(TICKWIRE_WASM_FLAGS "" CACHE STRING "Its flags, in place of the optimising ones, such as -O0 -g")

# Finds a clang, of 19 or later, that links C++ for WASI; or that of one major `version`.
# Sets tickwireWasmClang in the cache if there is one, with tickwireWasmTarget and tickwireWasmVersion.
function(_tickwire_find_wasm_clang version)
  if(EXISTS "${tickwireWasmClang}" AND "${TICKWIRE_WASM_CLANG}" STREQUAL "${tickwireWasmAsked}"
     AND (NOT version OR version EQUAL tickwireWasmVersion))
    return()
  endif()
  unset(tickwireWasmClang CACHE)
  set(candidates ${TICKWIRE_WASM_CLANG})
  if(NOT candidates)
    string(REPLACE ":" ";" folders "$ENV{PATH}")
    foreach(folder IN LISTS folders)
      file(GLOB found ${folder}/clang ${folder}/clang-[1-9][0-9])
      list(REVERSE found)
      list(APPEND candidates ${found})
    endforeach()
  endif()
  set(probe ${CMAKE_BINARY_DIR}/CMakeFiles/WasmProbe.cpp)
  file(WRITE ${probe} "#include <new>\nint main() { delete new int; }\n")
  foreach(clang IN LISTS candidates)
    execute_process(COMMAND ${clang} -dumpversion OUTPUT_VARIABLE major ERROR_QUIET)
    string(REGEX MATCH "^[0-9]+" major "${major}")
    if(NOT major GREATER_EQUAL 19 OR (version AND NOT major EQUAL version))
      continue()
    endif()
    # The target was renamed, and a system's libraries lie under one name or the other.
    foreach(target wasm32-wasip1 wasm32-wasi)
      execute_process(RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET
        COMMAND ${clang} --driver-mode=g++ --target=${target} -fno-exceptions ${probe} -o ${probe}.wasm)
      if(NOT failed)
        set(tickwireWasmClang ${clang} CACHE INTERNAL "")
        set(tickwireWasmTarget ${target} CACHE INTERNAL "")
        set(tickwireWasmVersion ${major} CACHE INTERNAL "")
        set(tickwireWasmAsked "${TICKWIRE_WASM_CLANG}" CACHE INTERNAL "")
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# Says why there is less of a page than was asked for. With TICKWIRE_PAGE=ON that is an error.
function(_tickwire_wasm_lacks text)
  if(TICKWIRE_PAGE STREQUAL AUTO)
    message(NOTICE "${text}")
  else()
    message(FATAL_ERROR "${text}")
  endif()
endfunction()

# Prepares a WebAssembly build of the project in `source`, whose variables `settings` sets. Sets
# `arguments` to those with which cmake builds it in `folder`. Build.cmake's options may come before.
function(_tickwire_wasm_build arguments source folder settings)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  # One serves every language and configuration.
  set(once $<COMPILE_LANGUAGE:CXX>)
  get_property(isMulti GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(isMulti)
    list(GET CMAKE_CONFIGURATION_TYPES 0 first)
    set(once $<AND:${once},$<CONFIG:${first}>>)
  endif()
  file(GENERATE OUTPUT ${folder}/Settings.cmake CONTENT "${settings}
set(wasmFlags [[${TICKWIRE_WASM_FLAGS}]])
set(wasmTarget ${tickwireWasmTarget})
set(CMAKE_C_COMPILER [[${tickwireWasmClang}]])
set(CMAKE_CXX_COMPILER [[${tickwireWasmClang}]] --driver-mode=g++)
set(CMAKE_C_COMPILER_LAUNCHER [[${CMAKE_CXX_COMPILER_LAUNCHER}]])
set(CMAKE_CXX_COMPILER_LAUNCHER [[${CMAKE_CXX_COMPILER_LAUNCHER}]])
include([[${here}/Toolchain.cmake]])
" CONDITION ${once})
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  set(${arguments} -DSOURCE=${source} -DFOLDER=${folder} -DGENERATOR=${generator}
    -DMAKE=${CMAKE_MAKE_PROGRAM} -P ${here}/Build.cmake PARENT_SCOPE)
endfunction()
