#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "referee/runs/store/store.hpp"

namespace arena::test {

/// A game that has no viewer, and is never played: its records are made up.
const Game& viewless_game();

struct SyntheticRun {
  referee::RunInfo info{.conditions = {.game = "viewless"}, .set_fingerprint = "set"};
  std::vector<std::string> agents;
  std::size_t instances = 0;
  std::function<std::string(std::size_t instance)> instance_name = [](std::size_t i) {
    return "i" + std::to_string(i);
  };
  std::vector<referee::Skipped> unreadable;
  /// Empty for an episode that was not played.
  std::function<std::optional<referee::Record>(std::size_t agent, std::size_t instance)> record = usual_record;

  /// Agent A scores 100 + 10 A + (I mod 7) on instance I, but crashes with 5000 where A + I ends in 99.
  static referee::Record usual_record(std::size_t agent, std::size_t instance);

  /// In a run of matches, which `info.plan` asks for, the lower number wins. But instance 1 is a draw, on instance 2
  /// the earlier seat wins, and on instance 3 the last agent crashes. Each logs its name and seat.
  void write(const std::filesystem::path& folder) const;
};

/// "agent-0", "agent-1" and so on.
std::vector<std::string> numbered_agents(std::size_t count);

}  // namespace arena::test
