# Debian ships it as a library, and conda-forge as a header.
pkg_check_modules(httplib_library QUIET IMPORTED_TARGET cpp-httplib>=0.11)
if(httplib_library_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::httplib_library)
else()
  find_package(httplib REQUIRED COMPONENTS OpenSSL)
  # Before glibc 2.34, getaddrinfo_a is there.
  target_link_libraries(httplib::httplib INTERFACE anl)
endif()

arena_add_module(http client.cpp server.cpp)
target_link_libraries(referee_http PRIVATE Boost::headers httplib::httplib referee_system)
# Optimising Beast would add half a minute to the build, and a request spends its time elsewhere.
target_compile_options(referee_http PRIVATE -O0)
set_target_properties(referee_http PROPERTIES UNITY_BUILD OFF)
