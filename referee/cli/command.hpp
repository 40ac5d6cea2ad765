#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/core/registry.hpp"
#include "referee/base/config/arguments.hpp"

namespace arena::referee {

enum ExitStatus : int { exit_done = 0, exit_check_failed = 1, exit_bad_input = 2, exit_referee_error = 3 };

/// A flag if `name` starts with "--", else a positional argument such as "GAME".
struct Option {
  std::string name;
  /// For a flag, what its value is called; empty for a switch.
  std::string value_name;
  std::string help;
  bool required = false;
  bool repeats = false;
  /// If not empty, the only values allowed.
  std::vector<std::string> choices;
};

/// Throws `InputError` if the option has choices and `value` is none of them.
void check_choice(const Option& option, const Given& value);

/// One subcommand. The file commands/NAME.cpp defines `Command NAME_command(const GameRegistry&)`; the build lists
/// them. `run` throws `InputError` for bad input; any other exception is reported as the referee's error.
struct Command {
  std::string name;
  std::string summary;
  /// Whole command lines, for `--help`.
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<ExitStatus(const GameRegistry&, const Arguments&)> run;
};

std::vector<Command> all_commands(const GameRegistry& games);

/// The whole program, over any set of games.
int run_command_line(const GameRegistry& games, int argc, char** argv);

}  // namespace arena::referee
