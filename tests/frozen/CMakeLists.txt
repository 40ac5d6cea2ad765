# The system's Python comes first, because the distribution's grpcio and protobuf are for it.
find_program(ARENA_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(module ${suite} NAME_WE)
  string(REPLACE test_ frozen_ name ${module})
  add_test(NAME ${name} COMMAND ${ARENA_TEST_PYTHON} -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT ARENA_PROGRAM=${PROJECT_BINARY_DIR}/bin/arena)
endforeach()
