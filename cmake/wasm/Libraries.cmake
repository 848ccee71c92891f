# In the WebAssembly build, this stands for Dependencies.cmake: it makes the same targets, from the
# source folders that Sources.cmake found.
enable_language(C)

# _tickwire_c_library(NAME ALIAS FOLDER PATTERN...) has the folder's headers. What is never called is
# left out when a program is linked.
function(_tickwire_c_library name alias folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB sources ${ARGN})
  add_library(${name} STATIC ${sources})
  add_library(${alias} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_compile_options(${name} PRIVATE -w)
endfunction()

set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
include_directories(SYSTEM ${headers} ${PROJECT_SOURCE_DIR}/viewer/src/web/runtime/include)

# These need no building. Links to them keep the rest of this machine's headers out.
foreach(header IN LISTS wasmHeaders)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${headers}/${name} SYMBOLIC)
endforeach()
# From 0.8.2, xxHash expects Emscripten's imitation of ARM's vectors, and would find the real header.
file(CONFIGURE OUTPUT ${headers}/arm_neon.h CONTENT "")
target_compile_definitions(tickwire_xxhash INTERFACE XXH_VECTOR=0)
foreach(name fmt::fmt flatbuffers::flatbuffers)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()
add_executable(flatbuffers::flatc IMPORTED GLOBAL)
set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${wasmFlatc})

_tickwire_c_library(z ZLIB::ZLIB ${zlibSource} adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
target_compile_definitions(z PRIVATE DYNAMIC_CRC_TABLE)

configure_file(${pngSource}/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h COPYONLY)
_tickwire_c_library(png PNG::PNG ${pngSource} png.c png[egmrsw]*.c pngtrans.c)
target_link_libraries(png PRIVATE z)

_tickwire_c_library(zstd PkgConfig::zstd ${zstdSource}/lib common/*.c compress/*.c decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
# Recordings are written at a level that takes none of the slow strategies, so those are not linked.
foreach(strategy greedy lazy lazy2 btlazy2 btopt btultra btultra2)
  foreach(variant "" _extDict _dictMatchState _dedicatedDictSearch)
    set(name ZSTD_compressBlock_${strategy}${variant})
    set_property(SOURCE ${zstdSource}/lib/compress/zstd_compress.c APPEND PROPERTY COMPILE_DEFINITIONS
      ${name}=ZSTD_compressBlock_doubleFast ${name}_row=ZSTD_compressBlock_doubleFast)
  endforeach()
endforeach()

_tickwire_c_library(utf8proc PkgConfig::utf8proc ${utf8procSource} utf8proc.c)
# viewer/src/web/runtime has these.
foreach(name decompose_char get_property map normalize_utf32)
  target_compile_definitions(utf8proc PRIVATE utf8proc_${name}=unused_${name})
endforeach()

set(sodium ${sodiumSource}/src/libsodium)
_tickwire_c_library(sodium PkgConfig::sodium ${sodium} */*.c */*/*.c */*/*/*.c)
# Nothing here asks for its version, and SmallCurve.c includes the other.
file(CONFIGURE OUTPUT ${headers}/sodium/version.h CONTENT "")
set_source_files_properties(${sodium}/sodium/version.c
  ${sodium}/crypto_scalarmult/curve25519/ref10/x25519_ref10.c PROPERTIES HEADER_FILE_ONLY ON)
target_sources(sodium PRIVATE viewer/src/web/runtime/SmallCurve.c)
target_include_directories(sodium SYSTEM PUBLIC ${sodium}/include
  PRIVATE ${sodium}/include/sodium ${headers}/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN _WASI_EMULATED_SIGNAL)

# libpng reports an error with longjmp, which the compiler must turn into an exception.
set(wasmLongjmp "SHELL:-mllvm -wasm-enable-sjlj")
target_compile_options(png PRIVATE ${wasmLongjmp})
