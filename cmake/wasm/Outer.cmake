# One build has one compiler, so a native build runs each WebAssembly build as a project of its own.

set(TICKWIRE_PAGE OFF CACHE STRING
  "Compile for the browser: ON, OFF, or AUTO, which goes without if something is missing")
set_property(CACHE TICKWIRE_PAGE PROPERTY STRINGS AUTO ON OFF)
set(TICKWIRE_WASM_CLANG "" CACHE FILEPATH "The clang that compiles for the browser")

# Sets `text` to a sentence that names the packages of a toolchain, which may be of a given version.
function(_tickwire_wasm_advice text version)
  if(version)
    set(version -${version})
  endif()
  string(CONCAT advice "On Debian: apt-get install clang${version} lld${version} wasi-libc "
    "libc++${version}-dev-wasm32 libclang-rt${version}-dev-wasm32")
  set(${text} "${advice}" PARENT_SCOPE)
endfunction()

# Finds the newest clang, of 19 or later, that links C++ for WASI; or that of one major `version`.
# Sets tickwireWasmClang, tickwireWasmTarget and tickwireWasmVersion in the cache, or none of them.
function(_tickwire_find_wasm_clang version)
  set(asked "${TICKWIRE_WASM_CLANG};${version}")
  if(EXISTS "${tickwireWasmClang}" AND asked STREQUAL tickwireWasmAsked)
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
        set(tickwireWasmAsked "${asked}" CACHE INTERNAL "")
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
# `command` to what builds it in `folder`. Build.cmake's options may be put after its first word.
function(_tickwire_wasm_build command source folder settings)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GENERATE OUTPUT ${folder}/Settings.cmake CONTENT "${settings}
set(wasmTarget ${tickwireWasmTarget})
set(CMAKE_C_COMPILER [[${tickwireWasmClang}]])
set(CMAKE_CXX_COMPILER [[${tickwireWasmClang}]] --driver-mode=g++)
set(CMAKE_C_COMPILER_LAUNCHER [[${CMAKE_CXX_COMPILER_LAUNCHER}]])
set(CMAKE_CXX_COMPILER_LAUNCHER [[${CMAKE_CXX_COMPILER_LAUNCHER}]])
include([[${here}/Toolchain.cmake]])
")
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  set(${command} ${CMAKE_COMMAND} -DSOURCE=${source} -DFOLDER=${folder} -DGENERATOR=${generator}
    -DMAKE=${CMAKE_MAKE_PROGRAM} -P ${here}/Build.cmake PARENT_SCOPE)
endfunction()
