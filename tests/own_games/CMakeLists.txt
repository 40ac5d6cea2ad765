arena_add_scripts()
arena_add_test(own_games quick sdk_test.cpp drawings_test.cpp LINK arena_sdk referee_games)
