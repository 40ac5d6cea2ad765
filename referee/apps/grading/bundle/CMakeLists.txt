arena_add_module(bundle bundle.cpp handout.cpp portable_arena.cpp portable_assignment.cpp)
target_link_libraries(referee_bundle PUBLIC referee_grading PRIVATE referee_sandbox)
target_compile_options(referee_bundle PRIVATE -O0)
arena_ship(hosted ${ARENA_DATA_DIR})
