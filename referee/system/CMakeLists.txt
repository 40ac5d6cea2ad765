arena_add_module(system archive.cpp files.cpp installation.cpp terminal.cpp)
target_link_libraries(referee_system PRIVATE PkgConfig::libarchive)
