arena_add_game(maze
  answer_text.cpp game.cpp generators.cpp judge.cpp layout.cpp maze.cpp maze_file.cpp messages.cpp solver.cpp words.cpp)
