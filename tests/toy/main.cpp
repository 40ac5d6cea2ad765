#include "referee/cli/command.hpp"
#include "tests/toy/toy_game.hpp"

int main(int argc, char** argv) {
  arena::GameRegistry games;
  games.add(arena::test::make_toy_game());
  return arena::referee::run_command_line(games, argc, argv);
}
