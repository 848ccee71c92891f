# tickwire_embed(TARGET NAME FILE [GZIP]) compiles the bytes of FILE into TARGET, again whenever it
# changes, and compressed if asked. Call it in the folder that made TARGET. The code declares the
# function that gives them:
#
#     namespace tickwire::embedded { std::span<const std::uint8_t> NAME(); }
function(tickwire_embed target name file)
  cmake_parse_arguments(PARSE_ARGV 3 embed GZIP "" "")
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}/${name}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source} -DGZIP=${embed_GZIP}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# The build runs this file as a script. One string literal compiles far faster than a list of numbers.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  if(GZIP)
    cmake_path(GET OUTPUT PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    # The first packs tighter. With no name or time in it, the same file gives the same bytes.
    find_program(libdeflate libdeflate-gzip)
    set(gzip gzip -9n)
    if(libdeflate)
      set(gzip ${libdeflate} -12)
    endif()
    execute_process(COMMAND ${gzip} INPUT_FILE "${INPUT}" OUTPUT_FILE "${OUTPUT}.gz"
      COMMAND_ERROR_IS_FATAL ANY)
    set(INPUT "${OUTPUT}.gz")
  endif()
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escapes "${hex}")
  file(WRITE "${OUTPUT}" "#include <cstdint>
#include <span>

namespace tickwire::embedded {
std::span<const std::uint8_t> ${NAME}() {
  static const std::uint8_t bytes[] = \"${escapes}\";
  return {bytes, sizeof(bytes) - 1};
}
}  // namespace tickwire::embedded
")
endif()
