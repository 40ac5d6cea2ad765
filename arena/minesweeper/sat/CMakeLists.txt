# Proves cells safe or mined with CaDiCaL. Bundled agents link it, so it has no protobuf in it.
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

add_library(arena_minesweeper_sat STATIC formula.cpp prover.cpp)
target_include_directories(arena_minesweeper_sat PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(arena_minesweeper_sat SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(arena_minesweeper_sat PRIVATE ${CADICAL_LIBRARY})
