# What find_package(tickwire) reads. Each module installs its own library and headers.
include(CMakePackageConfigHelpers)

set(packageDir ${CMAKE_INSTALL_LIBDIR}/cmake/tickwire)
configure_file(cmake/tickwireConfig.cmake.in package/tickwireConfig.cmake @ONLY)
write_basic_package_version_file(package/tickwireConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT tickwire NAMESPACE tickwire:: FILE tickwireTargets.cmake DESTINATION ${packageDir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${packageDir})
install(FILES cmake/AddGame.cmake cmake/Dependencies.cmake cmake/Embed.cmake DESTINATION ${packageDir})
