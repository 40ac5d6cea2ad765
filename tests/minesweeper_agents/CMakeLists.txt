arena_add_test(minesweeper_agents quick comparison_test.cpp ladder_test.cpp model_test.cpp strategy_test.cpp
  training_test.cpp LINK minesweeper_comparison nlohmann_json::nlohmann_json SLOW Ladder.*)
add_subdirectory(comparison)
add_subdirectory(training)
