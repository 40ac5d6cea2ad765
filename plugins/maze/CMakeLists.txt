arena_add_bundled_agent(maze reference reference.cpp)
