find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set(internal ${PROJECT_SOURCE_DIR}/protocol/internal)

tickwire_library(rooms src/rooms PORTABLE COMPONENT server SEES ${internal}/channel ${internal}/replay)
target_link_libraries(tickwire_rooms PUBLIC tickwire::channel tickwire::replay PRIVATE fmt::fmt)

tickwire_library(http src/http COMPONENT server SEES ${internal}/channel)
target_include_directories(tickwire_http SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(tickwire_http PUBLIC tickwire::channel
  PRIVATE fmt::fmt ${json} Threads::Threads ZLIB::ZLIB)
# It is slow to optimise, and its time goes to system calls.
target_compile_options(tickwire_http PRIVATE -O1)

tickwire_library(host src/host COMPONENT server
  SEES src/rooms src/http ${internal}/channel ${internal}/os ${internal}/replay ${internal}/udp)
target_link_libraries(tickwire_host
  PUBLIC tickwire::rooms tickwire::http tickwire::udp
  PRIVATE fmt::fmt spdlog::spdlog ${json} PkgConfig::prometheus)

# All its sources are generated.
add_library(tickwire_page STATIC)
set_target_properties(tickwire_page PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(tickwire_page PRIVATE cxx_std_20)
target_include_directories(tickwire_page PRIVATE include)
tickwire_export(page server)

tickwire_library(commands src/cli COMPONENT server EXCEPT "/cli/[^/]*$"
  SEES src/rooms src/http src/host ${internal}/channel ${internal}/os ${internal}/replay ${internal}/udp
       ${PROJECT_SOURCE_DIR}/sim/src/check)
target_link_libraries(tickwire_commands
  PUBLIC tickwire::sim PRIVATE tickwire::host tickwire::page fmt::fmt ${json})

tickwire_library(server src/cli EXCEPT "/cli/(commands|load)/[^/]*$" SEES src/rooms ${internal}/os)
target_link_libraries(tickwire_server
  PUBLIC tickwire::sim
  PRIVATE tickwire::commands tickwire::host tickwire::page fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>
          tomlplusplus::tomlplusplus)
target_compile_definitions(tickwire_server PRIVATE TICKWIRE_VERSION="${PROJECT_VERSION}")
# Flag parsing is slow to optimise and runs once.
target_compile_options(tickwire_server PRIVATE -O1)

add_executable(tickwire main.cpp)
target_link_libraries(tickwire PRIVATE tickwire::server tickwire::games)
tickwire_embed_pages(tickwire_page tickwire)
tickwire_warnings(tickwire)
install(TARGETS tickwire)
