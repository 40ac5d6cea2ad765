#include "referee/apps/grading/grades/roll_call.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {

RollCall::RollCall(std::vector<Student>& students) {
  for (Student& student : students) enrol(student);
}

Students RollCall::people_called(const std::string& key) const {
  Students found = look_up(ids_, to_lower(key));
  found.merge(look_up(names_, folded(key)));
  return found.empty() ? look_up(plain_ids_, plain_id(key)) : found;
}

Students RollCall::authors_of(const std::string& submission) const { return look_up(submissions_, folded(submission)); }

Students RollCall::perhaps_called(const std::string& key) const {
  Students found;
  for (const std::string& form : shortened_forms(key)) found.merge(look_up(shortened_ids_, form));
  return found;
}

Students RollCall::look_up(const Index& index, const std::string& key) {
  const auto found = index.find(key);
  return key.empty() || found == index.end() ? Students{} : found->second;
}

void RollCall::enrol(Student& student) {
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

void refuse_several(const Students& found, const Given& key) {
  const Student* first = nullptr;
  for (const Student* student : found) {
    if (student->match == Student::Match::unmatched || student->match == Student::Match::ambiguous) continue;
    if (first == nullptr) first = student;
    if (student->entry != first->entry || student->person.id != first->person.id)
      key.fail(fmt::format("'{}' may be {} or {}; use one of those names", key.text, first->name, student->name));
  }
}

}  // namespace arena::referee::grading
