arena_add_test(referee quick statistics_test.cpp store_test.cpp LINK referee_compare toy_game arena_sdk)
