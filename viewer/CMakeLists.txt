add_subdirectory(src)

find_package(CLI11 REQUIRED)
find_file(TICKWIRE_FONT DejaVuSans.ttf REQUIRED DOC "The font to embed (Debian: fonts-dejavu-core)"
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF)

tickwire_library(sfml src/sfml COMPONENT viewer SEES src/app src/picture ${PROJECT_SOURCE_DIR}/sim/audio)
tickwire_embed(tickwire_sfml viewerFont ${TICKWIRE_FONT})
if(TARGET SFML::Graphics)
  target_link_libraries(tickwire_sfml PUBLIC SFML::Graphics SFML::Window PRIVATE SFML::Audio)
else()
  target_link_libraries(tickwire_sfml PUBLIC sfml-graphics sfml-window PRIVATE sfml-audio)
endif()
target_link_libraries(tickwire_sfml PUBLIC tickwire::sim
  PRIVATE tickwire::app tickwire::audio fmt::fmt PkgConfig::fontconfig PkgConfig::freetype
          PkgConfig::x11 PkgConfig::xkbcommon)
# The system's fonts are read as the embedder reads a game's.
target_sources(tickwire_sfml PRIVATE ${PROJECT_SOURCE_DIR}/sim/embedder/FontFile.cpp)
target_include_directories(tickwire_sfml PRIVATE ${PROJECT_SOURCE_DIR}/sim/embedder)
# Xlib's macros take ordinary names.
set_source_files_properties(src/sfml/Display.cpp src/sfml/KeyPlaces.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tickwire_library(viewer src/desktop
  SEES src/app src/picture src/sfml ${PROJECT_SOURCE_DIR}/protocol/internal/os
       ${PROJECT_SOURCE_DIR}/protocol/internal/channel)
target_include_directories(tickwire_viewer PRIVATE ${noSfml})
target_link_libraries(tickwire_viewer
  PUBLIC tickwire::sfml
  PRIVATE tickwire::app tickwire::udp fmt::fmt PNG::PNG Threads::Threads
          $<BUILD_INTERFACE:CLI11::CLI11>)
target_compile_definitions(tickwire_viewer PRIVATE TICKWIRE_VERSION="${PROJECT_VERSION}")
# Flag parsing is slow to optimise and runs once.
set_source_files_properties(src/desktop/Viewer.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_executable(tickwire-viewer main.cpp)
target_link_libraries(tickwire-viewer PRIVATE tickwire::viewer tickwire::games)
tickwire_warnings(tickwire-viewer)
install(TARGETS tickwire-viewer)
install(FILES desktop/tickwire-viewer.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/tickwire.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES desktop/tickwire.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
