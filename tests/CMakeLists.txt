find_package(GTest 1.12 REQUIRED)
include(harness/Suites.cmake)

arena_add_subfolders()
arena_refuse_bare_tests(${PROJECT_SOURCE_DIR})
