find_program(ARENA_TEST_NODE NAMES node nodejs)

file(GLOB suites CONFIGURE_DEPENDS *_test.js)
foreach(suite IN LISTS suites)
  get_filename_component(stem ${suite} NAME_WE)
  string(REGEX REPLACE "(.*)_test" "browser_\\1" name ${stem})
  if(ARENA_TEST_NODE)
    add_test(NAME ${name} COMMAND ${ARENA_TEST_NODE} ${suite})
  else()
    add_test(NAME ${name} COMMAND sh -c "echo 'Skipped: Node is not installed' && exit 77")
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
                                          ENVIRONMENT ARENA_PROGRAM=${PROJECT_BINARY_DIR}/bin/arena)
endforeach()
