#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

using Students = std::set<Student*>;

/// Everything by which an instructor may call each student.
class RollCall {
 public:
  explicit RollCall(std::vector<Student>& students);

  Students people_called(const std::string& key) const;
  Students authors_of(const std::string& submission) const;
  /// Those whose id on the roster may have been `key` before it lost digits.
  Students perhaps_called(const std::string& key) const;

 private:
  using Index = std::map<std::string, Students>;

  static Students look_up(const Index& index, const std::string& key);
  void enrol(Student& student);

  Index ids_, plain_ids_, shortened_ids_, names_, submissions_;
};

/// Throws `InputError` if these are several people. Rows that are in doubt may stand for one person, and get no grade
/// in any case.
void refuse_several(const Students& found, const Given& key);

}  // namespace arena::referee::grading
