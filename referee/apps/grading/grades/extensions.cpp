#include "referee/apps/grading/grades/extensions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "referee/apps/grading/grades/roll_call.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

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
