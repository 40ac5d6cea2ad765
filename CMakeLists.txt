# Another project, as through FetchContent, gets the SDK alone, and needs none of the referee's libraries.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(${CMAKE_CURRENT_LIST_DIR}/sdk/packaging/ArenaConfig.cmake)
  set_target_properties(Arena::sdk PROPERTIES IMPORTED_GLOBAL ON
                                              INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/sdk/include)
  return()
endif()

cmake_minimum_required(VERSION 3.22)
project(Arena VERSION 1.0.0 DESCRIPTION "A tournament and autograding engine" LANGUAGES C CXX)

option(ARENA_BUILD_TESTS "Build the tests and benchmarks" ON)
set(ARENA_SANITIZE "" CACHE STRING "Build with UBSan and this sanitizer: address or thread")
option(ARENA_FUZZ "Build the libFuzzer targets, with Clang" OFF)
option(ARENA_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/cmake)
include(Options)
include(Sanitizers)
include(Layout)
include(Dependencies)
include(Embed)

add_subdirectory(proto)
add_subdirectory(sdk)
add_subdirectory(arena)
add_subdirectory(plugins)
add_subdirectory(referee)
add_subdirectory(docs)
arena_ship(tournaments ${ARENA_DATA_DIR})
arena_mark_confined(plugins)
include(Packaging)

if(ARENA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
