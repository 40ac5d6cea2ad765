#pragma once

#include <filesystem>

#include "referee/cli/command.hpp"
#include "referee/server/rules.hpp"

namespace arena::referee {

/// A tournament file as `serve` and `admin` read it.
struct ServedTournament {
  Arguments arguments;
  server::Rules rules;
  std::filesystem::path out;
};

/// TOURNAMENT and `--out`.
std::vector<Option> served_tournament_options();

ServedTournament served_tournament(const Arguments& command_line);

}  // namespace arena::referee
