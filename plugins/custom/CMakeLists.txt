# Every game from outside has this, unless its own agents include one of that name.
arena_add_bundled_agent(custom random ${PROJECT_SOURCE_DIR}/sdk/templates/custom/agent.cpp)
