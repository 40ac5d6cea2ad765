arena_add_test(core archive_test.cpp core_test.cpp LINK PkgConfig::libarchive)
