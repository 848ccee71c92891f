# A project of its own, for scripts/matrix: the least code that can verify a replay, with no
# dependency but those that are easy to get for another CPU.
cmake_minimum_required(VERSION 3.25)
project(tickwire_matrix LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
find_program(FLATC flatc REQUIRED)
set(schemas ${root}/schemas/replay.fbs ${root}/schemas/stage.fbs)
add_custom_command(OUTPUT replay_generated.h stage_generated.h DEPENDS ${schemas}
  COMMAND ${FLATC} --cpp --scoped-enums ${schemas})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/sim/src/*.cpp ${root}/sim/games/src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/sim/src/(check|script)/[^/]*$")
set(reader
  replay/Contents replay/Cursors replay/FieldMatcher replay/Framing replay/InputCodec
  replay/Isolation replay/Recording replay/ReplayReader replay/Reports replay/Rerun replay/Verifier
  snapshot/ColumnCodec snapshot/StageCodec snapshot/TableCodec)
list(TRANSFORM reader REPLACE ".+" "${root}/protocol/src/\\0.cpp")

add_executable(verify main.cpp ${sources} ${reader} ${root}/sim/src/check/Auditor.cpp
  replay_generated.h)
target_include_directories(verify PRIVATE ${PROJECT_BINARY_DIR}
  ${root}/sim/include ${root}/sim/src ${root}/sim/games/include ${root}/sim/games/src
  ${root}/protocol/include ${root}/protocol/src)
target_precompile_headers(verify PRIVATE
  <algorithm> <filesystem> <fmt/format.h> <tickwire/sim/Match.hpp>)
target_link_libraries(verify PRIVATE fmt png16 z zstd)
