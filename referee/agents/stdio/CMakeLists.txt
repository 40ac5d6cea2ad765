arena_add_module(stdio command.cpp program.cpp silence.cpp stdio_agent.cpp)
target_link_libraries(referee_stdio PUBLIC referee_python)
