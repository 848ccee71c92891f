# What the libraries link. Read by this build and by find_package(tickwire). The targets are global
# so that a project that fetches Tickwire sees them too.
find_package(Threads REQUIRED GLOBAL)
find_package(fmt REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)
find_package(spdlog REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
if(TICKWIRE_BUILD_VIEWER)
  find_package(SFML 2.5 REQUIRED COMPONENTS graphics window GLOBAL)
endif()
