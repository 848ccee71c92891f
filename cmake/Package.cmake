# The manual, the licences of what is compiled in, and the Debian package: `cpack` in the build folder.
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
# The manual's links lead to the rest, so each keeps its place in the tree.
foreach(folder docs schemas server/deploy sim/games/src sim/games/starter sim/include)
  install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder} USE_SOURCE_PERMISSIONS
    PATTERN build EXCLUDE)
endforeach()
install(FILES tests/frozen/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/frozen)

# libboost-dev only points to the package that has the headers and their licence.
# The package with the headers has the version in its name.
file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost[0-9]*-dev)
if(NOT boost)
  set(boost libboost-dev)
endif()
set(compiledIn libasio-dev ${boost} libcli11-dev
  libflatbuffers-dev libxxhash-dev nlohmann-json3-dev)
# What a game of one's own is built with. The programs need none of it.
set(forGames cmake g++ libfmt-dev libgmock-dev libmpg123-dev libpng-dev libsndfile1-dev
  libsodium-dev libspdlog-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev libzstd-dev pkgconf
  prometheus-cpp-dev zlib1g-dev)
if(TICKWIRE_BUILD_VIEWER)
  list(APPEND compiledIn fonts-dejavu-core)
  list(APPEND forGames libfontconfig-dev libfreetype-dev libsfml-dev libx11-dev libxkbcommon-dev)
endif()

if(tickwireWasm)
  # The page's module holds these, and each Debian package's licence covers all of its source.
  set(clang ${tickwireWasmVersion})
  set(toolchain libc++-${clang}-dev-wasm32 libclang-rt-${clang}-dev-wasm32 wasi-libc)
  list(APPEND compiledIn ${toolchain} libfmt-dev libpng-dev libsodium-dev libutf8proc-dev libzstd-dev
    zlib1g-dev)
  list(APPEND forGames ${toolchain} clang-${clang} lld-${clang} nodejs)
endif()

foreach(package IN LISTS compiledIn)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  if(EXISTS ${licence})
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package})
  else()
    message(STATUS "${licence} is missing: add that licence yourself to what you distribute")
  endif()
endforeach()

set(CPACK_PACKAGE_CONTACT "Unnamed packager <packager@tickwire.invalid>" CACHE STRING
  "The package's maintainer, as: Name <address>")

# The two files that Debian asks of every package.
list(JOIN compiledIn "\n" compiledInLines)
string(TIMESTAMP packagedAt "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(cmake/copyright.in debian/copyright @ONLY)
configure_file(cmake/changelog.in debian/changelog @ONLY)
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/debian/changelog)
install(DIRECTORY ${PROJECT_BINARY_DIR}/debian/ TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION
  "Write a 2D game's rules once, and get an authoritative server, bots, and
replays that work as regression tests. This package has the programs with the
stock games, and the libraries and CMake package for a game of your own.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN forGames ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
