add_test(NAME frozen COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/frozen_test.py)
set_tests_properties(frozen PROPERTIES TIMEOUT 900 ENVIRONMENT ARENA_PROGRAM=${PROJECT_BINARY_DIR}/bin/arena)
