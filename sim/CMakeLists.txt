tickwire_library(sim src PORTABLE)
target_link_libraries(tickwire_sim PRIVATE fmt::fmt PNG::PNG $<BUILD_INTERFACE:tickwire_xxhash>)
add_subdirectory(games)
if(wasmTarget)
  return()
endif()

# Apart, so that only a program that decodes sound files links their decoders.
tickwire_library(audio audio SEES src/drawing)
target_link_libraries(tickwire_audio
  PUBLIC tickwire::sim PRIVATE fmt::fmt PkgConfig::mpg123 PkgConfig::sndfile)

# tickwire_add_game runs this program, so its user needs no headers of these libraries.
tickwire_find_dependencies(embedder)
file(GLOB tiled CONFIGURE_DEPENDS embedder/tiled/*.cpp)
add_library(tickwire_embedding STATIC
  embedder/Folder.cpp embedder/FontFile.cpp embedder/Jpeg.cpp ${tiled})
target_include_directories(tickwire_embedding PUBLIC . PRIVATE src)
target_link_libraries(tickwire_embedding
  PUBLIC tickwire::audio fmt::fmt PRIVATE JPEG::JPEG PkgConfig::exif PNG::PNG tickwire_xxhash)
target_link_libraries(tickwire_embedding
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::freetype PkgConfig::zstd)
tickwire_unity(tickwire_embedding)
tickwire_warnings(tickwire_embedding)

add_executable(tickwire-embedder embedder/main.cpp)
add_executable(tickwire::embedder ALIAS tickwire-embedder)
set_target_properties(tickwire-embedder PROPERTIES
  EXPORT_NAME embedder INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(tickwire-embedder PRIVATE tickwire_embedding)
tickwire_warnings(tickwire-embedder)
install(TARGETS tickwire-embedder EXPORT tickwire-sim DESTINATION ${CMAKE_INSTALL_LIBEXECDIR})
