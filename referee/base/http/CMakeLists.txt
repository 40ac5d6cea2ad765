pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

arena_add_module(http client.cpp server.cpp)
target_link_libraries(referee_http PRIVATE Boost::headers PkgConfig::httplib)
# Optimising Beast would add half a minute to the build, and a request spends its time elsewhere.
target_compile_options(referee_http PRIVATE -O0)
set_target_properties(referee_http PROPERTIES UNITY_BUILD OFF)
