arena_add_test(sdk codec_test.cpp compile_test.cpp helpers_test.cpp LINK arena_sdk)
