find_package(SQLite3 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

arena_add_module(store action_log.cpp database.cpp merge.cpp run_info.cpp shared_actions.cpp store.cpp
                 store_checking.cpp store_reading.cpp store_writing.cpp)
target_link_libraries(referee_store PUBLIC referee_system PRIVATE SQLite::SQLite3 PkgConfig::xxhash PkgConfig::zstd)
