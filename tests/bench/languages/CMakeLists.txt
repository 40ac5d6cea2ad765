add_library(bench-still-mouse MODULE still_mouse.cpp)
target_link_libraries(bench-still-mouse PRIVATE arena_sdk)

add_executable(bench_languages languages_bench.cpp)
target_link_libraries(bench_languages PRIVATE arena_games arena_service arena_test_support referee_entry)
target_compile_definitions(bench_languages PRIVATE STILL_MOUSE="$<TARGET_FILE:bench-still-mouse>")
add_dependencies(bench_languages bench-still-mouse)
set_target_properties(bench_languages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
