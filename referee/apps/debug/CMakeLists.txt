arena_add_module(debug attended_agent.cpp debug.cpp gdb.cpp)
target_link_libraries(referee_debug PUBLIC referee_check)
arena_compile_quickly(referee_debug)
