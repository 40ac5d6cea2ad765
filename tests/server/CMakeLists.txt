arena_add_test(server_queue quick queue_test.cpp LINK referee_server)

arena_add_scripts(QUICK server)
arena_add_suite(server_load slow load.py --participants 40)
