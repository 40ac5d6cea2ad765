arena_add_test(minesweeper_agents quick ladder_test.cpp strategy_test.cpp
  LINK minesweeper_strategy arena_minesweeper nlohmann_json::nlohmann_json SLOW Ladder.*)
add_subdirectory(training)
