tickwire_module(sim src/*.cpp)
target_link_libraries(tickwire_sim PRIVATE fmt::fmt PNG::PNG PkgConfig::xxhash)

add_subdirectory(games)
