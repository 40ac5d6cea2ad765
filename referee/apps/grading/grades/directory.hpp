#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "referee/apps/grading/downloads/download.hpp"
#include "referee/base/sheets/roster.hpp"

namespace arena::referee::grading {

using Entries = std::set<const RosterEntry*>;

/// What `grades.csv` calls somebody whom no submission names.
std::string label_of(const RosterEntry& entry);

/// Finds people on a roster by the surest thing that is known of them.
class Directory {
 public:
  explicit Directory(const Roster& roster);

  Entries members_of(const std::string& group) const;
  /// More than one if the clues disagree, or fit several.
  Entries find(const Person& person, Layout layout) const;
  /// Whether `id` may be what some row had before it lost digits.
  bool fits_a_shortened_id(const std::string& id) const;

 private:
  enum class Key { platform_id, id, plain_id, shortened_id, label, name, group };
  using Clue = std::pair<Key, std::string>;

  void add(Key key, const std::string& text, const RosterEntry& entry);
  Entries first_of(const std::vector<Clue>& clues) const;
  Entries by_id(const Person& person, Layout layout) const;
  bool is_own_sheet(Layout layout) const;

  Roster::Kind kind_;
  std::map<Clue, Entries> index_;
};

}  // namespace arena::referee::grading
