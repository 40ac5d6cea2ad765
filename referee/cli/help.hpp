#pragma once

#include <string>
#include <vector>

#include "referee/cli/command.hpp"

namespace arena::referee {

std::string usage_line(const Command& command);
std::string command_help(const Command& command);
std::string program_help(const std::vector<Command>& commands, const GameRegistry& games);

/// A script for bash's `complete`.
std::string bash_completion(const std::vector<Command>& commands, const GameRegistry& games);

/// A generated SET without its count.
std::string generator_of(const std::string& set);

/// One example for each game: `pattern` with {game}, its default {set} and that set's {generator} filled in.
std::vector<std::string> examples_for_each_game(const GameRegistry& games, const std::string& pattern);

}  // namespace arena::referee
