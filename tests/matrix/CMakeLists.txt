# A project of its own, for scripts/matrix: the least code that can verify a replay, with no
# dependency but those that are easy to get for another CPU.
cmake_minimum_required(VERSION 3.25)
project(tickwire_matrix LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/AddGame.cmake)
include(${root}/cmake/Unity.cmake)
find_program(FLATC flatc REQUIRED)
set(schemas ${root}/schemas/replay.fbs ${root}/schemas/stage.fbs)
add_custom_command(OUTPUT replay_generated.h stage_generated.h DEPENDS ${schemas}
  COMMAND ${FLATC} --cpp --scoped-enums ${schemas})

include_directories(${PROJECT_BINARY_DIR} ${root}/sim/include ${root}/sim/src
  ${root}/sim/games/include ${root}/sim/games/src ${root}/protocol/include
  ${root}/protocol/internal ${root}/protocol/src)
add_compile_definitions(XXH_INLINE_ALL)
set(commonHeaders <algorithm> <fmt/format.h> <tickwire/sim/Match.hpp>)

file(GLOB_RECURSE engine CONFIGURE_DEPENDS ${root}/sim/src/*.cpp ${root}/sim/games/src/*.cpp)
file(GLOB reader CONFIGURE_DEPENDS ${root}/protocol/src/replay/*.cpp
  ${root}/protocol/src/codec/*.cpp ${root}/protocol/src/verify/*.cpp
  ${root}/protocol/src/os/KeptOriginal.cpp ${root}/protocol/src/os/Rep*.cpp
  ${root}/protocol/src/os/SystemError.cpp
  ${root}/sim/src/check/*.cpp ${root}/sim/src/script/*.cpp)
list(REMOVE_ITEM engine ${reader})
# No golden ends in a failure, so main.cpp stands in for what tries one again.
list(FILTER reader EXCLUDE REGEX "/(FaultSearch|Retry|Sandbox)\\.cpp$")

# The reader neither computes nor hashes a state, so it is not optimised, and one CPU's builds share it.
set(READER "" CACHE FILEPATH "The libreader.a of another build")
if(NOT READER)
  add_library(reader STATIC ${reader} replay_generated.h)
  target_compile_options(reader PRIVATE -O0)
  target_precompile_headers(reader PRIVATE ${commonHeaders})
  tickwire_unity(reader)
  set(READER reader)
endif()

add_executable(verify main.cpp ${engine})
target_precompile_headers(verify PRIVATE ${commonHeaders})
tickwire_unity(verify)
_tickwire_embed_stock_assets(verify ${root}/sim/games/src)
target_link_libraries(verify PRIVATE ${READER} fmt png16 z zstd)
