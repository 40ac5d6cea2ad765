#include "arena/builtin_games.hpp"
#include "referee/cli/command.hpp"

int main(int argc, char** argv) { return arena::referee::run_command_line(arena::builtin_games(), argc, argv); }
