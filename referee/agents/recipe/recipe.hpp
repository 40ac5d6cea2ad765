#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

class ConfigTable;

/// How to build and run a language that Arena has no SDK for. In both commands, "{main}" is the file to start from.
struct Recipe {
  std::string name;
  /// In lower case, each with its dot. A submission that has such a file is in this language.
  std::vector<std::string> extensions;
  /// For a shell, in a copy of the submission, which is then the agent's folder. May be empty.
  std::string build;
  std::vector<std::string> run;
  /// Whether it speaks JSON lines even in a game that has a text protocol.
  bool json = true;
  /// Where its tools lie, if not among the system's. These are absolute.
  std::vector<std::filesystem::path> tools;
  /// A submission that works, by which broken tools are told from a mistake.
  Submission starter;

  /// Where a handout or a bundle has the starter.
  std::string starter_folder() const { return "starter-" + name; }
  /// The submission's files in this language.
  std::vector<std::string> sources(const Submission& submission) const;
};

using Recipes = std::vector<Recipe>;

/// The `[language.NAME]` tables of a tournament or an assignment. Throws `InputError`.
Recipes read_recipes(const ConfigTable& top);

/// As `read_recipes` reads it, with the starter in `starter_folder`.
std::string recipe_toml(const Recipe& recipe);

}  // namespace arena::referee
