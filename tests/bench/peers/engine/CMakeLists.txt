# An outside project, so that its visitors get just the flags that Tickwire exports.
# scripts/bench builds it.
cmake_minimum_required(VERSION 3.25)
project(engine-peers LANGUAGES CXX)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(TICKWIRE_BUILD_VIEWER OFF)
add_subdirectory(../../../.. tickwire EXCLUDE_FROM_ALL)

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
  add_executable(collision Collision.cpp)
  target_link_libraries(collision PRIVATE tickwire::sim box2d::box2d)
  add_executable(bodies Bodies.cpp)
  target_link_libraries(bodies PRIVATE tickwire::sim box2d::box2d)
endif()

# EnTT is built by both compilers, for this very CPU, and the faster counts.
set(entt ${CMAKE_BINARY_DIR}/entt/include)
set(names Gcc Clang)
set(compilers g++ clang++-19)
foreach(name compiler IN ZIP_LISTS names compilers)
  add_custom_command(OUTPUT libentt${name}.so
    COMMAND ${compiler} -std=c++20 -O3 -DNDEBUG -march=native -fno-trapping-math -shared -fPIC
      -fvisibility=hidden -isystem ${entt} -DMAKE_PEER=enttBy${name} -o libentt${name}.so
      ${CMAKE_CURRENT_SOURCE_DIR}/Entt.cpp
    DEPENDS Entt.cpp Entt.hpp)
  list(APPEND builds ${CMAKE_CURRENT_BINARY_DIR}/libentt${name}.so)
endforeach()
add_executable(motion Motion.cpp ${builds})
target_link_libraries(motion PRIVATE tickwire::sim ${builds})
