arena_add_test(referee statistics_test.cpp store_test.cpp LINK referee_compare toy_game arena_sdk)
