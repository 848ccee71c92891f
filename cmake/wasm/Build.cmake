# The script that brings a WebAssembly build up to date. Outer.cmake gives it SOURCE, FOLDER,
# GENERATOR and MAKE. It builds GOAL, or else everything.
#
# The build of a GAME copies its game.wasm to MODULE. If it fails, a FALLBACK goes there instead.
cmake_minimum_required(VERSION 3.25)

# These are meant for the native compiler.
foreach(variable CFLAGS CXXFLAGS LDFLAGS CPATH MAKEFLAGS)
  unset(ENV{${variable}})
endforeach()
if(NOT DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(ENV{CMAKE_BUILD_PARALLEL_LEVEL} ${cores})
endif()
if(NOT GOAL)
  set(GOAL all)
endif()

macro(run)
  if(NOT failed)
    execute_process(COMMAND ${CMAKE_COMMAND} ${ARGN}
      RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  endif()
endmacro()

# Anew, as the settings may name another compiler.
if(${FOLDER}/Settings.cmake IS_NEWER_THAN ${FOLDER}/configured)
  run(--fresh -S ${SOURCE} -B ${FOLDER} -G ${GENERATOR} -DCMAKE_MAKE_PROGRAM=${MAKE}
    --toolchain ${FOLDER}/Settings.cmake)
  if(NOT failed)
    file(TOUCH ${FOLDER}/configured)
  endif()
endif()
run(--build ${FOLDER} --target ${GOAL})

if(failed AND NOT FALLBACK)
  message(NOTICE "${said}")
  message(FATAL_ERROR "The build for the browser failed. -DTICKWIRE_PAGE=OFF leaves it out.")
elseif(failed)
  file(REMOVE ${FOLDER}/verify.wasm)
  file(WRITE ${FOLDER}/errors.txt "${said}")
  string(REGEX MATCH "[^\n]*[Ee]rror[: ][^\n]*" first "${said}")
  message(NOTICE "The page of ${GAME} will play from the server's frames, without prediction, as \
the game does not build for the browser:
  ${first}
There it has no files or threads, and links no other library. ${FOLDER}/errors.txt has the rest. \
-DTICKWIRE_PAGE=OFF spares the attempt.")
  file(COPY_FILE ${FALLBACK} ${MODULE})
elseif(MODULE)
  file(COPY_FILE ${FOLDER}/game.wasm ${MODULE})
endif()
