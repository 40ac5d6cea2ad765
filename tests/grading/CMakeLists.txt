arena_add_test(grading assignment_test.cpp download_test.cpp points_test.cpp LINK referee_grading arena_games)

# These use the built program as an instructor would, and read what it writes with Python's own parsers.
find_program(ARENA_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(suite class course hosted shipped)
  add_test(NAME grading_${suite} COMMAND ${ARENA_TEST_PYTHON} -B -m unittest test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(grading_${suite} PROPERTIES ENVIRONMENT ARENA_PROGRAM=$<TARGET_FILE:arena> TIMEOUT 900)
endforeach()
