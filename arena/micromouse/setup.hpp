#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/core/settings.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// What the settings change about a maze, and about what the mouse is told.
class Setup {
 public:
  static std::vector<SettingSpec> specs();

  /// Throws `InputError` for a bad value.
  explicit Setup(const Settings& settings);

  bool goal_hidden() const { return goal_hidden_; }
  /// Why the settings do not fit this maze, if so.
  std::optional<std::string> misfit(const Maze& maze) const;
  /// `maze` with the start and goals that the settings ask for. Throws `InputError` on a `misfit`.
  Maze applied_to(Maze maze) const;

 private:
  bool goal_hidden_ = false;
  bool central_goal_ = false;
  std::optional<Cell> start_;
  std::vector<Cell> goals_;
};

}  // namespace arena::games::micromouse
