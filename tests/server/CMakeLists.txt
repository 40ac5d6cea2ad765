arena_add_test(server_queue queue_test.cpp LINK referee_server)

add_test(NAME server COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/server_test.py)
add_test(NAME server_load COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/load.py --participants 40)
set_tests_properties(server server_load PROPERTIES TIMEOUT 900 ENVIRONMENT ARENA_PROGRAM=${PROJECT_BINARY_DIR}/bin/arena)
