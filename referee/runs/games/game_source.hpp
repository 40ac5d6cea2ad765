#pragma once

#include <optional>
#include <string>

#include "referee/agents/build/submission.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {

/// All that decides a game from outside: its main file, the code beside it that this loads, and its folder's `data`.
/// Whatever else lies there, such as solutions, secrets and runs, is no part of it.
struct GameSource {
  /// As the user gave it.
  fs::path file;
  /// Empty unless `file` is a game.py or a game.cpp.
  fs::path folder;
  /// Their paths start in the folder of `file`.
  Submission rules;

  /// Throws `InputError`.
  explicit GameSource(fs::path main_file);

  bool is_python() const { return file.extension() == ".py"; }
  /// Where the user finds one of `rules`.
  fs::path path_of(const std::string& own_path) const { return (file.parent_path() / own_path).lexically_normal(); }
  /// Where the function of this name is defined, as far as a look at the text can tell; else the main file alone.
  Problem place_of(std::string_view function, std::string cause) const;
};

/// The main file of the game that `path` is or holds, if any. Students have files called game.py too, so what counts
/// is that it uses a game SDK.
std::optional<fs::path> game_file_at(const fs::path& path);

}  // namespace arena::referee
