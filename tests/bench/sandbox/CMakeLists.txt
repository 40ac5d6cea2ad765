add_executable(bench_sandbox bench_sandbox.cpp)
target_link_libraries(bench_sandbox PRIVATE referee_entry referee_games referee_tournament arena_games)
target_compile_definitions(bench_sandbox PRIVATE BENCH_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(bench_bare_loader bare_loader.c)
target_link_libraries(bench_bare_loader PRIVATE ${CMAKE_DL_LIBS})

add_library(bench_pacer MODULE pacer.cpp)
target_link_libraries(bench_pacer PRIVATE arena_sdk)

set_target_properties(bench_sandbox bench_bare_loader bench_pacer
                      PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin
                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_dependencies(bench_sandbox bench_bare_loader bench_pacer arena-host)
