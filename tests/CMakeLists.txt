find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

# tickwire_tests(NAME LIBRARY...) makes NAME_tests from the *Test.cpp files under tests/NAME.
function(tickwire_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  string(REPLACE / _ target ${name}_tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main fmt::fmt)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Optimising assertions costs minutes of build time and gains nothing.
  target_compile_options(${target} PRIVATE -O0)
  tickwire_warnings(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

tickwire_tests(sim tickwire::sim)
tickwire_tests(protocol tickwire::protocol tickwire_schemas)
target_include_directories(protocol_tests PRIVATE ${PROJECT_SOURCE_DIR}/protocol/src)
