#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {

/// Gathers the files that a command names, and the code beside them that they load. Each is given a place that does
/// not depend on where it came from. Links beside a file are not followed.
class Gatherer {
 public:
  /// It takes none of `private_paths`, and `rivals`, the canonical paths of other entrants' code, only where that is
  /// named.
  Gatherer(std::vector<fs::path> private_paths, std::vector<fs::path> rivals)
      : private_paths_(std::move(private_paths)), rivals_(std::move(rivals)) {}

  /// A file or folder. Returns its place. Throws `InputError` if it is private.
  std::string add(const fs::path& path);
  /// What `python -m` would find in `folder`.
  void add_python_module(const fs::path& folder, const std::string& module);
  /// What `java` would find in `folder` for a class such as "mouse/Main".
  void add_class(const fs::path& folder, const std::string& name);

  /// The rivals that it would otherwise have taken, and that were not named afterwards.
  const std::set<fs::path>& withheld() const { return withheld_; }
  Submission take();

 private:
  /// A folder outside, and its place among the gathered files.
  struct Origin {
    fs::path source;
    fs::path place;
  };

  bool is_taken(const std::string& place) const;
  fs::path free_place(const fs::path& name) const;
  void copy(const fs::path& path, const fs::path& place);
  /// Copies what lies at `within` of the origin, if it is new and may be had, and returns the files that this added.
  std::vector<std::string> copy_beside(const Origin& origin, const fs::path& within);
  void follow(const Origin& origin, std::vector<std::string> places);
  std::vector<fs::path> loaded_by(const Origin& origin, const std::string& place) const;

  std::vector<fs::path> private_paths_;
  std::vector<fs::path> rivals_;
  std::set<fs::path> withheld_;
  std::map<std::string, ArchivedFile> files_;
};

}  // namespace arena::referee
