#include "referee/apps/grading/grades/directory.hpp"

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {
namespace {

/// Group 1 must not become group 10 for being saved as "1.0".
std::string group_key(const std::string& group) { return folded(restored_ids({group})[0]); }

bool is_typed_by_hand(Layout layout) { return layout == Layout::folder || layout == Layout::one; }

Entries with_shortened_id(Entries entries, const std::string& id) {
  const std::vector<std::string> forms = shortened_forms(id);
  std::erase_if(entries, [&](const RosterEntry* entry) {
    return std::ranges::find_first_of(entry->shortened_ids, forms) == entry->shortened_ids.end();
  });
  return entries;
}

}  // namespace

std::string label_of(const RosterEntry& entry) {
  const std::string& key = entry.id.empty() ? entry.email : entry.id;
  if (entry.name.empty() || entry.name == key) return key;
  return key.empty() ? entry.name : entry.name + "_" + key;
}

Directory::Directory(const Roster& roster) : kind_(roster.kind) {
  for (const RosterEntry& entry : roster.entries) {
    add(Key::platform_id, plain_id(entry.id), entry);
    std::vector<std::string> ids = entry.other_ids;
    if (kind_ == Roster::Kind::plain) ids.push_back(entry.id);
    ids.push_back(entry.email);
    for (const std::string& id : ids) {
      if (has_lost_digits(restored_ids({id})[0])) continue;
      add(Key::id, to_lower(id), entry);
      add(Key::plain_id, plain_id(id.substr(0, id.find('@'))), entry);
    }
    for (const std::string& id : entry.shortened_ids) add(Key::shortened_id, id, entry);
    add(Key::label, label_of(entry), entry);
    for (const std::string& name : folded_orders(entry.name)) add(Key::name, name, entry);
    add(Key::group, group_key(entry.group), entry);
  }
}

Entries Directory::members_of(const std::string& group) const { return first_of({{Key::group, group_key(group)}}); }

Entries Directory::find(const Person& person, Layout layout) const {
  if (Entries found = first_of({{Key::id, to_lower(person.email)}}); !found.empty()) return found;
  Entries found = by_id(person, layout);
  if (is_typed_by_hand(layout) && !found.empty()) return found;
  const Entries named = first_of({{Key::name, folded(person.name)}});
  if (found.empty()) {
    // What is left of an id proves nothing alone, but with the name it does.
    found = with_shortened_id(named, person.id);
    return found.empty() && !is_own_sheet(layout) ? named : found;
  }
  // The roster's ids may be other numbers than the platform's, so a name that points elsewhere casts doubt.
  const auto is_named = [&](const RosterEntry* entry) { return named.contains(entry); };
  if (std::ranges::none_of(found, is_named)) found.insert(named.begin(), named.end());
  return found;
}

bool Directory::fits_a_shortened_id(const std::string& id) const {
  return std::ranges::any_of(shortened_forms(id),
                             [&](const std::string& form) { return index_.contains({Key::shortened_id, form}); });
}

/// A platform's ids mean nothing on another's sheet, and on its own sheet no others count.
Entries Directory::by_id(const Person& person, Layout layout) const {
  if (is_own_sheet(layout)) return first_of({{Key::platform_id, plain_id(person.id)}});
  const bool foreign_id = layout == Layout::moodle || (layout == Layout::canvas && kind_ != Roster::Kind::plain);
  const std::string id = foreign_id ? "" : to_lower(person.id);
  return first_of({{Key::id, id},
                   {Key::platform_id, is_typed_by_hand(layout) ? plain_id(id) : ""},
                   {Key::label, person.label},
                   {Key::plain_id, plain_id(id)}});
}

bool Directory::is_own_sheet(Layout layout) const {
  return (layout == Layout::canvas && kind_ == Roster::Kind::canvas) ||
         (layout == Layout::moodle && kind_ == Roster::Kind::moodle);
}

void Directory::add(Key key, const std::string& text, const RosterEntry& entry) {
  if (!text.empty()) index_[{key, text}].insert(&entry);
}

Entries Directory::first_of(const std::vector<Clue>& clues) const {
  for (const Clue& clue : clues) {
    if (const auto found = index_.find(clue); found != index_.end()) return found->second;
  }
  return {};
}

}  // namespace arena::referee::grading
