option(TICKWIRE_UNITY "Compile each folder of sources as one unit" ON)

# tickwire_unity(TARGET) spares the target most of its build time, which is the reading of headers.
# A source with options of its own stays apart.
function(tickwire_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TICKWIRE_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes each source of a unit for a header, where private types would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
