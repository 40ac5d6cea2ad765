add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(package PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
