add_executable(last-inputs LastInputs.cpp)
target_link_libraries(last-inputs PRIVATE tickwire::protocol nlohmann_json::nlohmann_json)
target_compile_options(last-inputs PRIVATE -O0)
tickwire_warnings(last-inputs)

add_test(NAME Browser.install COMMAND npm ci --omit=dev --no-audit --no-fund
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Browser.install PROPERTIES FIXTURES_SETUP playwright LABELS browser)

file(GLOB files CONFIGURE_DEPENDS *.test.js)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME Browser.${name} COMMAND node --test-reporter=spec ${file})
  # A browser that draws in software takes both cores.
  set_tests_properties(Browser.${name} PROPERTIES FIXTURES_REQUIRED playwright LABELS browser
    PROCESSORS 2 TIMEOUT 600 ENVIRONMENT TICKWIRE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
