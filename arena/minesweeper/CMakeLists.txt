arena_add_subfolders()

arena_add_game(minesweeper
  game.cpp
  formats/file_kind.cpp formats/position_files.cpp formats/read_board.cpp formats/rows.cpp formats/write_board.cpp
  generators/generators.cpp
  rules/board.cpp rules/deal.cpp rules/episode.cpp rules/messages.cpp rules/minefield.cpp
  solver/position.cpp)
