arena_add_module(entry native.cpp prepare.cpp)
target_link_libraries(referee_entry PUBLIC referee_agents referee_build)
arena_compile_quickly(referee_entry)
