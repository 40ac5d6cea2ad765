#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/core/registry.hpp"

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

/// What the user gave, by option name. A switch that is on has the value "true".
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> all(const std::string& name) const;
  std::string text(const std::string& name, const std::string& otherwise = "") const;
  /// These two throw `InputError` for a value that is no number or is out of range.
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// Repeated KEY=VALUE values.
  Settings pairs(const std::string& name) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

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

}  // namespace arena::referee
