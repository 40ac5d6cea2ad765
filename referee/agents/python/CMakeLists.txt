arena_add_module(python adapters.cpp advice.cpp interpreter.cpp python_agent.cpp scripts.cpp)
target_link_libraries(referee_python PUBLIC referee_hosted referee_build referee_sandbox referee_system)
