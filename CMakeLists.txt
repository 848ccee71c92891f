cmake_minimum_required(VERSION 3.25)
project(tickwire VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A deterministic 2D simulation server with a remote viewer")

option(TICKWIRE_BUILD_VIEWER "Build the SFML viewer" ON)
option(TICKWIRE_WERROR "Treat warnings as errors" OFF)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Modules.cmake)

add_subdirectory(sim)
add_subdirectory(protocol)
add_subdirectory(server)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
