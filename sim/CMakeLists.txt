tickwire_module(sim src/*.cpp)
target_link_libraries(tickwire_sim PRIVATE fmt::fmt PNG::PNG PkgConfig::xxhash)

# Apart, so that only games with sound files link their decoders.
tickwire_module(audio audio/*.cpp)
target_link_libraries(tickwire_audio PUBLIC tickwire::sim PRIVATE fmt::fmt PkgConfig::sndfile)

add_subdirectory(games)
