#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "referee/base/sheets/roster.hpp"

namespace arena::referee::grading {

/// The surest thing that the row says of its person.
std::string person_key(const RosterEntry& entry);

/// What Arena last put in each student's cell, which tells its own numbers from those that somebody typed. It outlasts
/// gradings that withhold a grade or have no roster.
class GivenGrades {
 public:
  /// Knows nothing if the folder has no such record that can be read.
  explicit GivenGrades(const std::filesystem::path& out);

  bool gave(const RosterEntry& entry, double points) const;
  /// `replaced` is Arena's own number that the roster held. It will still hold that until the new one is imported.
  void note(const RosterEntry& entry, std::optional<double> points, std::optional<double> replaced);
  void save() const;

 private:
  struct Given {
    std::optional<double> last, replaced;
  };

  std::filesystem::path file_;
  std::map<std::string, Given> by_student_;
};

}  // namespace arena::referee::grading
