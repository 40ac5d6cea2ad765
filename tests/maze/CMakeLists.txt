arena_add_test(maze quick files_test.cpp generators_test.cpp rules_test.cpp tools_test.cpp LINK arena_maze)
