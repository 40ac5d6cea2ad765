cmake_minimum_required(VERSION 3.22)
project(Arena VERSION 1.0.0 DESCRIPTION "A tournament and autograding engine" LANGUAGES C CXX)

option(ARENA_BUILD_TESTS "Build the tests and benchmarks" ON)
option(ARENA_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/cmake)
include(Options)
include(Layout)
include(Dependencies)

add_subdirectory(proto)
add_subdirectory(sdk)
add_subdirectory(arena)
add_subdirectory(plugins)
add_subdirectory(referee)
arena_ship(tournaments ${ARENA_DATA_DIR})

if(ARENA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
