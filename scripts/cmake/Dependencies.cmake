# Libraries that several folders use. One that a single folder uses is found there. Each minimum is Debian 12's version,
# which is the oldest that Arena is built against.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "Arena needs g++ 12 or newer; ARENA_PACKAGES=conda scripts/build fetches one")
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive>=3.6)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc>=2.6)

# From version 22 protobuf needs Abseil, of which only its own CMake files know. Debian 12 ships none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND OR Protobuf_VERSION VERSION_LESS 3.21)
  find_package(Protobuf 3.21 MODULE REQUIRED)
endif()

# Only Boost's headers are used, and conda-forge ships them without Boost's CMake files.
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
file(STRINGS ${BOOST_INCLUDE_DIR}/boost/version.hpp boost_version REGEX "^#define BOOST_VERSION ")
string(REGEX MATCH "[0-9]+" boost_version ${boost_version})
if(boost_version LESS 107400)
  message(FATAL_ERROR "Arena needs Boost 1.74 or newer")
endif()
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${BOOST_INCLUDE_DIR})

if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # <fmt/core.h> now declares fmt::format only on request.
  target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()
