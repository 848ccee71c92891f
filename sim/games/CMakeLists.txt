tickwire_module(games src/*.cpp)
target_link_libraries(tickwire_games PUBLIC tickwire::sim PRIVATE fmt::fmt)
