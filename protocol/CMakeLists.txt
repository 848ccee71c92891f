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

set(flat $<BUILD_INTERFACE:tickwire_schemas>)
set(simSources ${PROJECT_SOURCE_DIR}/sim/src)

tickwire_library(codec src/codec PORTABLE COMPONENT protocol)
target_link_libraries(tickwire_codec PUBLIC tickwire::sim PRIVATE ${flat} fmt::fmt)

tickwire_library(snapshot src/snapshot PORTABLE COMPONENT protocol SEES src/codec)
target_link_libraries(tickwire_snapshot PUBLIC tickwire::codec PRIVATE ${flat} fmt::fmt)

tickwire_library(channel src/channel PORTABLE COMPONENT protocol
  SEES internal/channel src/codec src/snapshot)
target_link_libraries(tickwire_channel
  PUBLIC tickwire::snapshot PRIVATE ${flat} fmt::fmt PkgConfig::sodium PkgConfig::utf8proc)

tickwire_library(client src/client PORTABLE COMPONENT protocol
  SEES internal/channel src/codec src/snapshot ${simSources}/check)
target_link_libraries(tickwire_client PUBLIC tickwire::channel PRIVATE fmt::fmt)

tickwire_library(replay src/replay PORTABLE COMPONENT protocol SEES internal/replay src/codec)
target_link_libraries(tickwire_replay
  PUBLIC tickwire::codec PRIVATE ${flat} fmt::fmt PkgConfig::zstd $<BUILD_INTERFACE:tickwire_xxhash>)

if(wasmTarget)
  # Without what needs a file, a child process or a sender.
  tickwire_library(verify src/verify EXCEPT "/(FaultSearch|Retry|Sandbox|Update|secrecy/.*)\\.cpp$"
    SEES src/replay ${simSources}/state)
  target_link_libraries(tickwire_verify PUBLIC tickwire::replay PRIVATE fmt::fmt)
  return()
endif()

tickwire_library(os src/os COMPONENT protocol SEES internal/channel internal/os)
target_link_libraries(tickwire_os
  PUBLIC tickwire::channel tickwire::replay PRIVATE fmt::fmt PkgConfig::sodium Threads::Threads)

tickwire_library(verify src/verify COMPONENT protocol
  SEES internal/channel internal/os src/replay ${simSources}/check ${simSources}/state)
target_link_libraries(tickwire_verify PUBLIC tickwire::os PRIVATE ${flat} fmt::fmt Threads::Threads)

add_library(tickwire_protocol INTERFACE)
target_link_libraries(tickwire_protocol INTERFACE tickwire::client tickwire::verify)
tickwire_export(protocol protocol)

find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
tickwire_library(udp src/udp SEES internal/channel internal/os internal/udp)
target_include_directories(tickwire_udp SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(tickwire_udp PUBLIC tickwire::protocol PRIVATE fmt::fmt Threads::Threads)
