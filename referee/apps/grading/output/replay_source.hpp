#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "referee/apps/grading/grades/mistakes.hpp"

namespace arena::referee::grading {

/// Draws examples from the run folders under `out`.
class ReplaySource {
 public:
  explicit ReplaySource(std::filesystem::path out) : out_(std::move(out)) {}

  /// The episode's scene as the page unpacks it. Empty if the game draws none, or the instance is too large for a page.
  std::string packed_scene(const Part& part, const std::string& entrant, const Slot& slot);
  /// The same for the log of an episode that has a scene. Empty if it printed nothing.
  std::string packed_log(const Part& part, const std::string& entrant, const Slot& slot) const;

 private:
  struct Folder {
    explicit Folder(const std::filesystem::path& path);

    Store store;
    std::map<std::string, StoredEntrant> entrants;
    /// By position, so that a huge instance is read once for the whole class.
    std::set<std::size_t> too_large;
  };

  std::filesystem::path out_;
  std::map<const Part*, Folder> folders_;
};

}  // namespace arena::referee::grading
