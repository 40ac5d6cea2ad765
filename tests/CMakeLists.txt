find_package(GTest REQUIRED)

# arena_add_test(NAME SOURCE... [LINK TARGET...]) makes the GoogleTest program test_NAME, which is one CTest test.
# It lies one folder below the build's root, as the program does, so that it finds the same helpers and agents.
function(arena_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LINK)
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  target_link_libraries(test_${name} PRIVATE ${test_LINK} arena_test_support GTest::gmock GTest::gtest_main)
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

arena_add_subfolders()
