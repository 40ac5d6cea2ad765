# The parts that need no process. tests/python runs agents of every kind through the program itself.
arena_add_test(languages quick endpoint_test.cpp programs_test.cpp LINK referee_grpc referee_stdio)
