add_executable(skipping skipping.cpp)
target_link_libraries(skipping PRIVATE GTest::gtest_main)
target_compile_options(skipping PRIVATE -O0)
set_target_properties(skipping PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

arena_add_scripts(QUICK harness)
