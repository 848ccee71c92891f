tickwire_module(sim src/*.cpp)
target_link_libraries(tickwire_sim PRIVATE fmt::fmt PNG::PNG PkgConfig::xxhash)

# Users' visitors are compiled in their own targets, where g++ -O2 would leave them scalar.
target_compile_options(tickwire_sim PUBLIC
  "$<$<CXX_COMPILER_ID:GNU>:-ftree-vectorize;-fvect-cost-model=dynamic>")

add_subdirectory(games)
