pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.40)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd>=1.5)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)

arena_add_module(store action_log.cpp database.cpp merge.cpp record.cpp run_info.cpp shared_actions.cpp store.cpp
                 store_checking.cpp store_matches.cpp store_reading.cpp store_writing.cpp)
target_link_libraries(referee_store PUBLIC referee_system PRIVATE PkgConfig::sqlite PkgConfig::xxhash PkgConfig::zstd)
