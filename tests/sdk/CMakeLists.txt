arena_add_test(sdk quick codec_test.cpp compile_test.cpp helpers_test.cpp LINK arena_sdk)
