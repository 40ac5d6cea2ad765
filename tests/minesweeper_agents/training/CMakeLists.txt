add_executable(train-minesweeper-model EXCLUDE_FROM_ALL fit.cpp main.cpp self_play.cpp)
target_link_libraries(train-minesweeper-model PRIVATE minesweeper_strategy arena_minesweeper fmt::fmt)
