#pragma once

#include "arena/builtin_games.hpp"
#include "referee/apps/grading/assignment/assignment.hpp"
#include "tests/support/workspace.hpp"

namespace arena::referee::grading {

inline Assignment assignment_of(const std::string& toml) {
  static const GameRegistry games = builtin_games();
  const test::Workspace workspace;
  return load_assignment(workspace.write("lab.toml", toml), games);
}

/// Five lines: a part worth 10 points that still needs its rule.
inline std::string part_of(const std::string& game, const std::string& name = "one") {
  return "[[part]]\nname = '" + name + "'\ngame = '" + game + "'\non = 'set'\npoints = 10\n";
}

inline const std::string plain_part = part_of("maze") + "rule = 'solved'\n";

}  // namespace arena::referee::grading
