arena_add_test(grading quick assignment_test.cpp download_test.cpp pages_test.cpp points_test.cpp
               LINK referee_grading arena_games)

# These use the built program as an instructor would, and read what it writes with Python's own parsers.
arena_add_scripts(QUICK time_budget)
