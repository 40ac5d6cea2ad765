arena_add_module(stdio command.cpp gatherer.cpp json_lines.cpp program.cpp references.cpp silence.cpp stdio_agent.cpp)
target_link_libraries(referee_stdio PUBLIC referee_python)
