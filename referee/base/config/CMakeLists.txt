find_package(tomlplusplus 3.3 REQUIRED)

arena_add_module(config arguments.cpp config_table.cpp toml_file.cpp)
target_link_libraries(referee_config PUBLIC referee_system PRIVATE tomlplusplus::tomlplusplus)
arena_compile_quickly(referee_config)
