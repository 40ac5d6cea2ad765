arena_add_test(core quick archive_test.cpp core_test.cpp LINK PkgConfig::libarchive)
