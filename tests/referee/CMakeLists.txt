arena_add_test(referee quick statistics_test.cpp store_test.cpp LINK referee_compare toy_game arena_sdk)
arena_add_test(ratings quick ratings_test.cpp LINK referee_standings)
