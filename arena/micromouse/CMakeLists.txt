arena_add_game(micromouse
  episode.cpp game.cpp generator.cpp instance.cpp maze.cpp maze_files.cpp routes.cpp setup.cpp
  formats/binary.cpp formats/cell_sides.cpp formats/drawing.cpp formats/num.cpp formats/number_rows.cpp
  formats/numeric.cpp)
