find_package(FlatBuffers REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.fbs)
foreach(schema IN LISTS schemas)
  cmake_path(GET schema STEM stem)
  list(APPEND schemaHeaders ${generated}/${stem}_generated.h)
endforeach()
add_custom_command(OUTPUT ${schemaHeaders} DEPENDS ${schemas}
  COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${generated} ${schemas})
add_library(tickwire_schemas INTERFACE ${schemaHeaders})
target_include_directories(tickwire_schemas SYSTEM INTERFACE ${generated})
target_link_libraries(tickwire_schemas INTERFACE flatbuffers::flatbuffers)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/tickwire/schemas)

tickwire_module(protocol src/snapshot/*.cpp src/channel/*.cpp src/client/*.cpp src/replay/*.cpp)
target_link_libraries(tickwire_protocol
  PUBLIC tickwire::sim
  PRIVATE $<BUILD_INTERFACE:tickwire_schemas> fmt::fmt PkgConfig::sodium PkgConfig::utf8proc
          PkgConfig::xxhash zstd::libzstd_shared Threads::Threads)

tickwire_module(udp src/udp/*.cpp)
target_include_directories(tickwire_udp SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(tickwire_udp PUBLIC tickwire::protocol PRIVATE fmt::fmt Threads::Threads)
