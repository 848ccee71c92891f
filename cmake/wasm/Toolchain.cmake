# The toolchain file of every WebAssembly build, after Outer.cmake's settings have named the compiler.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET ${wasmTarget})
  # The build that started this one has tried it.
  set(CMAKE_${language}_COMPILER_WORKS ON)
  set(CMAKE_${language}_FLAGS
    "-DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions -Os")
endforeach()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE None)
# With the stack first, its overflow traps, where it would overwrite the data.
set(CMAKE_EXE_LINKER_FLAGS "-Wl,-z,stack-size=1048576,--stack-first")

# What steps a game is worth its size.
set(wasmFast -O2)
