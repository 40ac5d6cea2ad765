arena_add_scripts()
arena_add_test(matches quick pairings_test.cpp LINK referee_tournament)
