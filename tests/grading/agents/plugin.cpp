#include <arena/maze.hpp>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "solver.h"

struct Solver {
  arena::maze::Answer act(const arena::maze::Maze& maze) {
#ifdef TELL_WHAT_IT_SAW
    std::fprintf(stderr, "<script>saw %d rooms%c\xff\n", maze.size(), 0);
    throw std::runtime_error("saw " + std::to_string(maze.size()) + " rooms");
#endif
#ifdef ANSWER_ONLY_AFTER_READING
    if (std::fopen(ANSWER_ONLY_AFTER_READING, "r") == nullptr) return {};
#endif
    Rooms path;
    Rooms colour;
    solve(maze.neighbours, maze.start, maze.finish, path, colour);
    return {path, path, colour};
  }
};

ARENA_AGENT(Solver)
