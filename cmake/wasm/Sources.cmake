# No system packages the C libraries for WebAssembly, so they are compiled from their sources.

set(TICKWIRE_WASM_SOURCES ${PROJECT_BINARY_DIR}/wasm-sources CACHE PATH
  "A folder with the unpacked sources of the page's C libraries. apt fetches those that it lacks")

# Sets `settings` to CMake code that names each library's folder, or else `problem`.
function(_tickwire_wasm_sources settings problem)
  # Each is known by a file, whatever its folder is called.
  set(names png sodium utf8proc zlib zstd)
  set(marks pngread.c src/libsodium/include/sodium.h utf8proc.c zutil.c lib/zstd.h)
  set(packages libpng1.6 libsodium utf8proc zlib libzstd)
  foreach(attempt cached fetched)
    set(code "")
    set(missing "")
    foreach(name mark package IN ZIP_LISTS names marks packages)
      file(GLOB found RELATIVE ${TICKWIRE_WASM_SOURCES} ${TICKWIRE_WASM_SOURCES}/*/${mark})
      if(found)
        list(GET found -1 newest)
        string(REGEX REPLACE "/.*" "" folder ${newest})
        string(APPEND code "set(${name}Source [[${TICKWIRE_WASM_SOURCES}/${folder}]])\n")
      else()
        list(APPEND missing ${package})
      endif()
    endforeach()
    if(NOT missing)
      set(${settings} "${code}" PARENT_SCOPE)
      return()
    elseif(attempt STREQUAL cached)
      message(STATUS "Fetching Debian's sources of ${missing}")
      execute_process(COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch-sources
        ${TICKWIRE_WASM_SOURCES} ${missing} OUTPUT_QUIET ERROR_VARIABLE said)
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  string(CONCAT text "it needs the sources of ${missing}. Unpack them in ${TICKWIRE_WASM_SOURCES}, "
    "or name another folder with -DTICKWIRE_WASM_SOURCES. Fetching them failed:\n${said}")
  set(${problem} "${text}" PARENT_SCOPE)
endfunction()
