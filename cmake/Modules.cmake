# Strict warnings, for Tickwire's own targets only.
function(tickwire_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${TICKWIRE_WERROR}>:-Werror>)
endfunction()

# tickwire_library(NAME FOLDER [PORTABLE] [COMPONENT C] [EXCEPT REGEX] [SEES FOLDER...])
#
# Makes tickwire::NAME from the sources in and below FOLDER whose paths do not match REGEX, with this
# directory's include/ public. It is installed as part of the package's component C, by default NAME.
# A PORTABLE one uses no file, process, clock, signal or environment: scripts/portable holds it to that.
#
# Of the private headers it finds only its own and those that it SEES, as "codec/Bits.hpp" for a
# folder named codec. A library made of all of src/ finds its own by their paths from there.
function(tickwire_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 library PORTABLE "COMPONENT;EXCEPT" SEES)
  if(NOT library_COMPONENT)
    set(library_COMPONENT ${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(library_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${library_EXCEPT})
  endif()
  set(target tickwire_${name})
  add_library(${target} STATIC ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  if(folder STREQUAL src)
    target_include_directories(${target} PRIVATE src)
  else()
    _tickwire_show(${target} ${folder} ${library_SEES})
  endif()
  if(library_PORTABLE)
    set_property(GLOBAL APPEND PROPERTY TICKWIRE_PORTABLE $<TARGET_FILE:${target}>)
  endif()
  tickwire_unity(${target})
  tickwire_warnings(${target})
  if(wasmTarget)
    add_library(tickwire::${name} ALIAS ${target})
  else()
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    tickwire_export(${name} ${library_COMPONENT})
  endif()
endfunction()

# Gives the target tickwire_NAME its public name, and installs it.
function(tickwire_export name component)
  add_library(tickwire::${name} ALIAS tickwire_${name})
  set_target_properties(tickwire_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS tickwire_${name} EXPORT tickwire-${component}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  if(name STREQUAL component)
    install(DIRECTORY include/ TYPE INCLUDE)
    install(EXPORT tickwire-${component} NAMESPACE tickwire:: DESTINATION ${tickwirePackageDir})
  endif()
endfunction()

# A folder's parent on the include path would show its neighbours too, so the path gets a folder of
# links in its place.
function(_tickwire_show target)
  set(view ${CMAKE_CURRENT_BINARY_DIR}/sees/${target})
  file(REMOVE_RECURSE ${view})
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(GET folder FILENAME link)
    cmake_path(GET folder PARENT_PATH parent)
    cmake_path(GET parent FILENAME parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${folder} ${view}/${parent}/${link} SYMBOLIC)
    target_include_directories(${target} PRIVATE ${view}/${parent})
  endforeach()
endfunction()
