arena_add_test(micromouse quick files_test.cpp generator_test.cpp public_mazes_test.cpp rules_test.cpp tools_test.cpp
               LINK arena_micromouse)
