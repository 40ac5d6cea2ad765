arena_add_game(maze
  answer_text.cpp canvas.cpp console.cpp draw_svg.cpp draw_text.cpp game.cpp generators.cpp judge.cpp layout.cpp
  maze.cpp maze_file.cpp messages.cpp scene.cpp solver.cpp tools.cpp words.cpp
  projection.cpp web/first_wrong.cpp web/scene.cpp)
arena_embed(arena_maze web/viewer.js arena::games::maze::embedded_viewer)
