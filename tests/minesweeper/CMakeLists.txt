arena_add_test(minesweeper quick
  files_test.cpp generators_test.cpp rules_test.cpp shipped_test.cpp solver_test.cpp tools_test.cpp
  LINK arena_minesweeper arena_minesweeper_sat nlohmann_json::nlohmann_json)
