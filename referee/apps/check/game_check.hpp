#pragma once

#include <filesystem>
#include <vector>

#include "arena/core/registry.hpp"
#include "referee/base/config/given.hpp"

namespace arena::referee {

struct GameCheckRequest {
  /// Its main file.
  std::filesystem::path game;
  /// Empty for a few instances of each generator.
  std::vector<Given> sets;
  /// If there are none, each choice of each setting is tried.
  Settings settings;
  bool sandbox = true;
};

/// The contract suite for a game from outside. It prints what it finds as it goes, and returns whether all is well.
bool check_game(const GameCheckRequest& request, const GameRegistry& games);

}  // namespace arena::referee
