tickwire_library(games src PORTABLE)
target_link_libraries(tickwire_games PUBLIC tickwire::sim PRIVATE fmt::fmt)
_tickwire_embed_stock_assets(tickwire_games ${CMAKE_CURRENT_SOURCE_DIR}/src)
