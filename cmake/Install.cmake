# What find_package(tickwire) reads. Each component installs its own libraries and headers.
include(CMakePackageConfigHelpers)

set(builtWithSfml 2)
if(TARGET SFML::Graphics)
  set(builtWithSfml 3)
endif()
set(kitClang "")
if(tickwireWasm)
  set(kitClang ${tickwireWasmVersion})
  install(DIRECTORY ${tickwireWasm}/kit DESTINATION ${tickwirePackageDir})
endif()
configure_file(cmake/tickwireConfig.cmake.in package/tickwireConfig.cmake @ONLY)
write_basic_package_version_file(package/tickwireConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${tickwirePackageDir})
install(FILES cmake/AddGame.cmake cmake/Dependencies.cmake cmake/Embed.cmake cmake/GamePage.cmake
  DESTINATION ${tickwirePackageDir})
install(DIRECTORY cmake/wasm DESTINATION ${tickwirePackageDir}
  REGEX "/(Libraries|Sources|Tickwire)\\.cmake$|/fetch-sources$" EXCLUDE)
