pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)

arena_add_module(config arguments.cpp config_table.cpp toml_file.cpp)
target_link_libraries(referee_config PUBLIC referee_system PRIVATE PkgConfig::tomlplusplus)
arena_compile_quickly(referee_config)
