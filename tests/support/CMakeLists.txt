add_library(arena_test_support STATIC process.cpp workspace.cpp)
target_link_libraries(arena_test_support PUBLIC referee_system)
target_compile_definitions(arena_test_support PRIVATE ARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
arena_compile_quickly(arena_test_support)
