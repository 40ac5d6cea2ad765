#include "referee/apps/grading/grades/students.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

using Entries = std::set<const RosterEntry*>;

std::string label_of(const RosterEntry& entry) {
  const std::string& key = entry.id.empty() ? entry.email : entry.id;
  if (entry.name.empty() || entry.name == key) return key;
  return key.empty() ? entry.name : entry.name + "_" + key;
}

/// Finds people on a roster by the surest thing that is known of them.
class Directory {
 public:
  explicit Directory(const Roster& roster) : kind_(roster.kind) {
    for (const RosterEntry& entry : roster.entries) {
      add(Key::platform_id, entry.id, entry);
      std::vector<std::string> ids = entry.other_ids;
      if (kind_ == Roster::Kind::plain) ids.push_back(entry.id);
      ids.push_back(entry.email);
      for (const std::string& id : ids) {
        add(Key::id, to_lower(id), entry);
        add(Key::short_id, without_leading_zeros(to_lower(id.substr(0, id.find('@')))), entry);
      }
      add(Key::label, label_of(entry), entry);
      for (const std::string& name : folded_orders(entry.name)) add(Key::name, name, entry);
      add(Key::group, folded(entry.group), entry);
    }
  }

  Entries members_of(const std::string& group) const { return first_of({{Key::group, folded(group)}}); }

  /// A platform's ids mean nothing on another's sheet, and on its own sheet they alone decide.
  Entries find(const Person& person, Layout layout) const {
    const bool own_sheet = (layout == Layout::canvas && kind_ == Roster::Kind::canvas) ||
                           (layout == Layout::moodle && kind_ == Roster::Kind::moodle);
    if (own_sheet) return first_of({{Key::platform_id, person.id}});
    const bool foreign_id = layout == Layout::moodle || (layout == Layout::canvas && kind_ != Roster::Kind::plain);
    const std::string id = foreign_id ? "" : to_lower(person.id);
    const bool typed_by_hand = layout == Layout::folder || layout == Layout::one;
    Entries found = first_of({{Key::id, to_lower(person.email)}});
    if (!found.empty()) return found;
    found = first_of({{Key::id, id},
                      {Key::platform_id, typed_by_hand ? person.id : ""},
                      {Key::label, person.label},
                      {Key::short_id, without_leading_zeros(id)}});
    if (typed_by_hand && !found.empty()) return found;
    // The roster's ids may be other numbers than the platform's, so a name that points elsewhere casts doubt.
    const Entries named = first_of({{Key::name, folded(person.name)}});
    const auto is_named = [&](const RosterEntry* entry) { return named.contains(entry); };
    if (std::ranges::none_of(found, is_named)) found.insert(named.begin(), named.end());
    return found;
  }

 private:
  enum class Key { platform_id, id, short_id, label, name, group };
  using Clue = std::pair<Key, std::string>;

  void add(Key key, const std::string& text, const RosterEntry& entry) {
    if (!text.empty()) index_[{key, text}].insert(&entry);
  }

  Entries first_of(const std::vector<Clue>& clues) const {
    for (const Clue& clue : clues) {
      if (const auto found = index_.find(clue); found != index_.end()) return found->second;
    }
    return {};
  }

  Roster::Kind kind_;
  std::map<Clue, Entries> index_;
};

class Matcher {
 public:
  Matcher(const Assignment& assignment, const Download& download, const Roster* roster)
      : assignment_(assignment), download_(download), roster_(roster) {
    if (roster != nullptr) directory_.emplace(*roster);
  }

  std::vector<Student> match() {
    for (const Handin& handin : download_.handins) add_owners(handin);
    mark_rivals();
    if (roster_ != nullptr) add_the_absent();
    name_uniquely();
    return std::move(students_);
  }

 private:
  void add_owners(const Handin& handin) {
    const Person& first = handin.people.front();
    for (const Owners& owners : assignment_.owners) {
      if (owners.submission.text != handin.name && owners.submission.text != first.name) continue;
      for (const std::string& key : owners.students) add({key, key, key, key}, handin, Layout::folder);
      if (owners.students.size() == 1) students_.back().name = handin.name;
      return;
    }
    if (const Entries members = directory_ ? directory_->members_of(first.name) : Entries{}; !members.empty()) {
      return add_group(members, handin);
    }
    // A file that was added to a platform's download has the same text for its id and its name.
    const Layout layout = first.id == first.name ? Layout::folder : download_.layout;
    for (const Person& person : handin.people) add(person, handin, layout);
  }

  /// Groups and people may both be numbered, and then a name can stand for either.
  void add_group(const Entries& members, const Handin& handin) {
    const Person& first = handin.people.front();
    Entries candidates = directory_->find({first.name, first.name, first.name, first.name}, Layout::folder);
    if (candidates.empty() || candidates == members) {
      for (const RosterEntry* member : members) students_.push_back({label_of(*member), {}, {}, &handin, member});
      return;
    }
    candidates.insert(members.begin(), members.end());
    settle(students_.emplace_back(first.label, first, Student::Match::matched, &handin), candidates);
  }

  void add(const Person& person, const Handin& handin, Layout layout) {
    Student& student = students_.emplace_back(person.label, person, Student::Match::matched, &handin);
    if (directory_) settle(student, directory_->find(person, layout));
  }

  void settle(Student& student, const Entries& found) {
    if (found.size() == 1) {
      student.entry = *found.begin();
    } else if (found.empty()) {
      student.match = Student::Match::unmatched;
      student.remark = "nobody on the roster matches this submission";
    } else {
      std::vector<std::string> lines;
      for (const RosterEntry* entry : found) {
        lines.push_back(std::to_string(roster_->sheet.line(entry->row)));
        in_doubt_[entry] = student.handin->name;
      }
      student.match = Student::Match::ambiguous;
      student.remark = "it matches lines " + join(lines, " and ") + " of the roster";
    }
  }

  /// Which of one person's two submissions counts is for the instructor to say.
  void mark_rivals() {
    std::map<std::pair<const RosterEntry*, std::string>, std::vector<Student*>> claims;
    for (Student& student : students_) {
      const std::string key = student.entry != nullptr ? "" : student.person.id + student.person.email;
      if (student.entry != nullptr || !key.empty()) claims[{student.entry, key}].push_back(&student);
    }
    for (const auto& [person, rivals] : claims) {
      if (rivals.size() == 1) continue;
      std::vector<std::string> names;
      for (const Student* rival : rivals) names.push_back(rival->handin->name);
      for (Student* rival : rivals) {
        rival->match = Student::Match::ambiguous;
        rival->remark = "one person handed in " + join(names, " and ");
      }
    }
  }

  void add_the_absent() {
    Entries present;
    for (const Student& student : students_) present.insert(student.entry);
    for (const RosterEntry& entry : roster_->entries) {
      if (present.contains(&entry)) continue;
      Student& student = students_.emplace_back(label_of(entry), Person{}, Student::Match::missing, nullptr, &entry);
      if (!in_doubt_.contains(&entry)) continue;
      student.match = Student::Match::ambiguous;
      student.remark = fmt::format("{} may be theirs", in_doubt_.at(&entry));
    }
  }

  void name_uniquely() {
    std::set<std::string> taken;
    for (Student& student : students_) {
      const std::string name = printable_line(student.name);
      student.name = name;
      for (int copy = 2; !taken.insert(student.name).second; ++copy) student.name = fmt::format("{}~{}", name, copy);
    }
    std::sort(students_.begin(), students_.end(), [](const Student& a, const Student& b) {
      return std::pair(to_lower(a.name), a.name) < std::pair(to_lower(b.name), b.name);
    });
  }

  const Assignment& assignment_;
  const Download& download_;
  const Roster* roster_;
  std::optional<Directory> directory_;
  std::vector<Student> students_;
  /// Entries that match a hand-in, but not alone.
  std::map<const RosterEntry*, std::string> in_doubt_;
};

void warn_of_unused_owners(const Assignment& assignment, const Download& download) {
  for (const Owners& owners : assignment.owners) {
    const Given& name = owners.submission;
    const auto is_named = [&](const Handin& handin) {
      return handin.name == name.text || handin.people.front().name == name.text;
    };
    if (download.layout == Layout::one || std::ranges::any_of(download.handins, is_named)) continue;
    print_warning(Problem{name.file, name.line, fmt::format("no submission is named '{}'", name.text)}.text());
  }
}

}  // namespace

std::string without_leading_zeros(const std::string& id) {
  return id.substr(std::min(id.find_first_not_of('0'), id.size()));
}

std::vector<Student> find_students(const Assignment& assignment, const Download& download, const Roster* roster) {
  warn_of_unused_owners(assignment, download);
  return Matcher(assignment, download, roster).match();
}

}  // namespace arena::referee::grading
