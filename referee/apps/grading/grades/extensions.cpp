#include "referee/apps/grading/grades/extensions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arena/core/text.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

using Students = std::set<Student*>;

/// Everything by which an instructor may call each student.
class RollCall {
 public:
  explicit RollCall(std::vector<Student>& students) {
    for (Student& student : students) enrol(student);
  }

  Students people_called(const std::string& key) const {
    Students found = look_up(ids_, to_lower(key));
    found.merge(look_up(names_, folded(key)));
    return found.empty() ? look_up(plain_ids_, plain_id(key)) : found;
  }

  Students authors_of(const std::string& submission) const { return look_up(submissions_, folded(submission)); }

  /// Those whose id on the roster may have been `key` before it lost digits.
  Students perhaps_called(const std::string& key) const {
    Students found;
    for (const std::string& form : shortened_forms(key)) found.merge(look_up(shortened_ids_, form));
    return found;
  }

 private:
  using Index = std::map<std::string, Students>;

  static Students look_up(const Index& index, const std::string& key) {
    const auto found = index.find(key);
    return key.empty() || found == index.end() ? Students{} : found->second;
  }

  void enrol(Student& student) {
    std::vector<std::string> ids{student.name, student.person.id, student.person.email};
    for (const std::string& name : folded_orders(student.person.name)) names_[name].insert(&student);
    if (const RosterEntry* entry = student.entry) {
      ids.insert(ids.end(), {entry->id, entry->email});
      ids.insert(ids.end(), entry->other_ids.begin(), entry->other_ids.end());
      for (const std::string& name : folded_orders(entry->name)) names_[name].insert(&student);
      for (const std::string& id : entry->shortened_ids) shortened_ids_[id].insert(&student);
    }
    for (const std::string& id : ids) {
      ids_[to_lower(id)].insert(&student);
      plain_ids_[plain_id(id)].insert(&student);
    }
    if (student.handin == nullptr) return;
    submissions_[folded(student.handin->name)].insert(&student);
    submissions_[folded(student.handin->people.front().name)].insert(&student);
  }

  Index ids_, plain_ids_, shortened_ids_, names_, submissions_;
};

/// Rows that are in doubt may stand for one person, and get no grade in any case.
void refuse_several(const Students& found, const Given& key) {
  const Student* first = nullptr;
  for (const Student* student : found) {
    if (student->match == Student::Match::unmatched || student->match == Student::Match::ambiguous) continue;
    if (first == nullptr) first = student;
    if (student->entry != first->entry || student->person.id != first->person.id)
      key.fail(fmt::format("'{}' may be {} or {}; use one of those names", key.text, first->name, student->name));
  }
}

void extend(Student& student, const Extension& extension, const LatePolicy& policy) {
  student.extended = true;
  if (extension.due) {
    student.due = extension.due;
  } else if (student.due) {
    student.due =
        std::max(*student.due, days_after(policy.due.value_or(*student.due), extension.days, policy.time_zone));
  }
}

void note_stray(const Given& key, const Students& candidates) {
  print_warning(
      Problem{key.file, key.line, fmt::format("this extension is for '{}', who is not in the class", key.text)}.text());
  for (Student* student : candidates) {
    student->doubt_if_late =
        fmt::format("the extension for '{}' may be theirs, but the roster's ids have lost digits", key.text);
  }
}

}  // namespace

void grant_extensions(std::vector<Student>& students, const LatePolicy& policy) {
  if (policy.extensions.empty()) return;
  const RollCall roll(students);
  for (const Extension& extension : policy.extensions) {
    const Given& key = extension.student;
    Students found = roll.people_called(key.text);
    refuse_several(found, key);
    if (found.empty()) found = roll.authors_of(key.text);
    if (found.empty() && students.size() > 1) note_stray(key, roll.perhaps_called(key.text));
    for (Student* student : found) extend(*student, extension, policy);
  }
}

}  // namespace arena::referee::grading
