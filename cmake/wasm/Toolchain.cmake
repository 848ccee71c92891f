# The toolchain file of every WebAssembly build, after Outer.cmake's settings have named the compiler.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_BUILD_TYPE None)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# A player waits for each byte, so most code is as small as can be. What runs in each frame is a little
# larger. A game that is alone in its page is fast.
if(NOT wasmFlags)
  set(wasmFlags -Oz)
  set(wasmBrisk -Os)
  set(wasmFast -O2)
  set(wasmStrip -Wl,--strip-all,--compress-relocations)
endif()
# fmt is compiled in. Its locales and 128-bit numbers would bring much of the C library with them.
set(fmt "-DFMT_HEADER_ONLY -DFMT_USE_LOCALE=0 -DFMT_STATIC_THOUSANDS_SEPARATOR=44")
string(APPEND fmt " -DFMT_USE_LONG_DOUBLE=0 -DFMT_USE_INT128=0")
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET ${wasmTarget})
  set(CMAKE_${language}_FLAGS
    "-DNDEBUG ${fmt} -msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions ${wasmFlags}")
endforeach()

# With the stack first, its overflow traps, where it would overwrite the data. At any level above -O0
# clang also runs wasm-opt where it finds one, which takes many seconds.
set(CMAKE_EXE_LINKER_FLAGS "-Wl,-z,stack-size=1048576,--stack-first -O0")
