# How a suite becomes a CTest test. Each is labelled quick or slow, and runs under run_suite.py, which judges its skips.

# The system's Python comes first, because the distribution's grpcio, protobuf and numpy are for it.
find_program(ARENA_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

# arena_add_suite(NAME quick|slow FILE ARGUMENT...) runs FILE in the current source folder. See run_suite.py for FILE.
function(arena_add_suite name speed)
  if(NOT speed MATCHES "^(quick|slow)$")
    message(FATAL_ERROR "the suite '${name}' must be quick or slow, not '${speed}'")
  endif()
  add_test(NAME ${name} COMMAND ${ARENA_TEST_PYTHON} -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_suite.py ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # Each test has a cache of builds to itself, but precompiled headers pay only when they are shared.
  set(environment ARENA_PROGRAM=${PROJECT_BINARY_DIR}/bin/arena ARENA_HEADER_CACHE=${PROJECT_BINARY_DIR}/test-cache)
  set_tests_properties(${name} PROPERTIES LABELS ${speed} TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
  set_property(GLOBAL APPEND PROPERTY ARENA_SUITES ${name})
endfunction()

# arena_add_test(NAME quick|slow SOURCE... [LINK TARGET...] [SLOW PATTERN...]) makes the GoogleTest program test_NAME,
# which is the suite NAME. The tests that match a PATTERN are the slow suite NAME_slow instead.
# It lies one folder below the build's root, as the program does, so that it finds the same helpers and agents.
function(arena_add_test name speed)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "LINK;SLOW")
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  target_link_libraries(test_${name} PRIVATE ${test_LINK} arena_test_support GTest::gmock GTest::gtest_main)
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  list(JOIN test_SLOW : slow)
  arena_add_suite(${name} ${speed} $<TARGET_FILE:test_${name}> --gtest_filter=*-${slow})
  if(slow)
    arena_add_suite(${name}_slow slow $<TARGET_FILE:test_${name}> --gtest_filter=${slow})
  endif()
endfunction()

# arena_add_scripts([QUICK STEM...]) makes the suite FOLDER_STEM of each test_STEM.py and STEM_test.py, .js or .sh here,
# or just FOLDER if the stem is the same. Those that are not named are slow. A shell script is given the build folder.
function(arena_add_scripts)
  cmake_parse_arguments(PARSE_ARGV 0 scripts "" "" QUICK)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py *_test.py *_test.js *_test.sh)
  foreach(file IN LISTS files)
    get_filename_component(stem ${file} NAME_WE)
    string(REGEX REPLACE "^test_|_test$" "" stem ${stem})
    set(name ${folder} ${stem})
    list(REMOVE_DUPLICATES name)
    list(JOIN name _ name)
    set(speed slow)
    if(stem IN_LIST scripts_QUICK)
      set(speed quick)
      list(REMOVE_ITEM scripts_QUICK ${stem})
    endif()
    if(file MATCHES "\\.sh$")
      list(APPEND file ${PROJECT_BINARY_DIR})
    endif()
    arena_add_suite(${name} ${speed} ${file})
  endforeach()
  if(scripts_QUICK)
    message(FATAL_ERROR "tests/${folder} has no suite for: ${scripts_QUICK}")
  endif()
endfunction()

# A test from add_test itself would have no label, and could skip unseen.
function(arena_refuse_bare_tests folder)
  get_property(suites GLOBAL PROPERTY ARENA_SUITES)
  get_directory_property(bare DIRECTORY ${folder} TESTS)
  list(REMOVE_ITEM bare ${suites})
  if(bare)
    message(FATAL_ERROR "${folder}: add '${bare}' with a function of tests/harness/Suites.cmake, not with add_test")
  endif()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    arena_refuse_bare_tests(${subfolder})
  endforeach()
endfunction()
