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
  # They mostly wait for a match, so they start early, beside tests that compile.
  set_tests_properties(Browser.${name} PROPERTIES FIXTURES_REQUIRED playwright LABELS browser
    RESOURCE_LOCK browser COST 500 TIMEOUT 600 ENVIRONMENT TICKWIRE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
