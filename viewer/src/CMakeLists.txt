# The portable parts. Made here, they do not find the public headers, which are SFML's front.
tickwire_library(picture picture PORTABLE COMPONENT viewer)
target_link_libraries(tickwire_picture PUBLIC tickwire::channel PRIVATE fmt::fmt PkgConfig::utf8proc)

tickwire_library(app app PORTABLE COMPONENT viewer SEES picture ${PROJECT_SOURCE_DIR}/sim/src/state)
target_link_libraries(tickwire_app
  PUBLIC tickwire::picture tickwire::client tickwire::replay PRIVATE fmt::fmt)

if(wasmTarget)
  tickwire_library(runtime web/runtime)
  target_link_libraries(tickwire_runtime PRIVATE PkgConfig::utf8proc)

  tickwire_library(web web EXCEPT "/(runtime|verifier)/[^/]*$" SEES app picture)
  target_link_libraries(tickwire_web PUBLIC tickwire::app PRIVATE fmt::fmt)

  tickwire_library(verifier web/verifier
    SEES web ${PROJECT_SOURCE_DIR}/protocol/src/verify ${PROJECT_SOURCE_DIR}/sim/src/check)
  target_link_libraries(tickwire_verifier PUBLIC tickwire::verify PRIVATE fmt::fmt)
  return()
endif()

# SFML lies among the system's headers, so the one that its others include is covered up.
file(CONFIGURE OUTPUT no-sfml/SFML/Config.hpp CONTENT "#error SFML belongs in viewer/src/sfml\n")
set(noSfml ${CMAKE_CURRENT_BINARY_DIR}/no-sfml)
target_include_directories(tickwire_picture PRIVATE ${noSfml})
target_include_directories(tickwire_app PRIVATE ${noSfml})
set(noSfml ${noSfml} PARENT_SCOPE)
