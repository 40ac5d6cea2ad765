# A game that the referee has never heard of, a whole program around it, and its agents.
add_library(toy_game STATIC toy_game.cpp)
target_link_libraries(toy_game PUBLIC arena_core)
arena_compile_quickly(toy_game)

add_executable(toy-arena main.cpp)
target_link_libraries(toy-arena PRIVATE toy_game referee_cli)

add_library(toy-guesser MODULE guesser.cpp)
target_link_libraries(toy-guesser PRIVATE arena_sdk)

set_target_properties(toy-arena toy-guesser PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin
                                                       LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
