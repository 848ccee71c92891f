# Strict warnings, for Tickwire's own targets only.
function(tickwire_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${TICKWIRE_WERROR}>:-Werror>)
endfunction()

# tickwire_module(NAME PATTERN...) makes the exported library tickwire::NAME from the sources that
# match, with this folder's include/ public and its src/ private.
function(tickwire_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(target tickwire_${name})
  add_library(${target} STATIC ${sources})
  add_library(tickwire::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
  tickwire_unity(${target})
  tickwire_warnings(${target})
  install(TARGETS ${target} EXPORT tickwire INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()
