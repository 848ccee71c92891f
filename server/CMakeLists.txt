find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

tickwire_module(server src/*.cpp)
target_link_libraries(tickwire_server
  PUBLIC tickwire::sim
  PRIVATE tickwire::protocol tickwire::udp fmt::fmt spdlog::spdlog $<BUILD_INTERFACE:CLI11::CLI11>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          PkgConfig::httplib PkgConfig::prometheus PkgConfig::toml)
# The server's half of the channel is no part of the public interface.
target_include_directories(tickwire_server PRIVATE ${PROJECT_SOURCE_DIR}/protocol/src)
target_compile_definitions(tickwire_server PRIVATE TICKWIRE_VERSION="${PROJECT_VERSION}")
# These are slow to optimise, and run seldom.
set_source_files_properties(src/Program.cpp src/ConfigFile.cpp src/agones/Sidecar.cpp
  src/monitor/GuardedHttpServer.cpp src/monitor/HttpMonitor.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(src/rooms/FootprintNew.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(tickwire main.cpp)
target_link_libraries(tickwire PRIVATE tickwire::server tickwire::games)
tickwire_warnings(tickwire)
install(TARGETS tickwire)
