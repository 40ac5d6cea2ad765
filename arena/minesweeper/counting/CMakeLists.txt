# Counts the mine layouts that fit some constraints. Bundled agents link it, so it needs only the standard library.
add_library(arena_minesweeper_counting STATIC counter.cpp diagram.cpp groups.cpp simplify.cpp sweep.cpp)
target_include_directories(arena_minesweeper_counting PUBLIC ${PROJECT_SOURCE_DIR})

# The same count in big integers.
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET GLOBAL gmpxx>=6.2)
add_library(arena_minesweeper_counting_exact STATIC exact.cpp)
target_link_libraries(arena_minesweeper_counting_exact PUBLIC arena_minesweeper_counting PkgConfig::gmpxx)
