#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/grades.hpp"
#include "referee/apps/grading/output/gradebook.hpp"

// What the last grading left in a folder.
namespace arena::referee::grading {

/// A row of `grades.json`.
struct EarlierGrade {
  std::optional<double> total;
  std::string entrant;
  /// False if it was unmatched or ambiguous.
  bool settled = true;
};
/// By student.
using EarlierGrades = std::map<std::string, EarlierGrade>;

/// Empty if the folder has no `grades.json` that can be read.
std::optional<EarlierGrades> read_earlier_grades(const std::filesystem::path& out);

/// The row that was this student's, under whatever name; null if there was none.
const EarlierGrades::value_type* earlier_row(const EarlierGrades& earlier, const Student& student);

/// "No grade moved.", or a line for each that did.
std::string moved_grades(const EarlierGrades& earlier, const std::vector<Grade>& grades);

/// If somebody typed grades into the folder's `gradebook.csv` that `gradebook` lacks, lists them and keeps a copy of
/// that file.
void keep_typed_grades(const Gradebook& gradebook, const Assignment& assignment, const std::vector<Grade>& grades,
                       const EarlierGrades& earlier, const std::filesystem::path& out);

/// Whether `download` is one more submission for the class that was graded in `out`, and not that class itself.
bool adds_to_the_class(const Download& download, const std::filesystem::path& out);

/// If work that was graded last time is not here now, keeps `missing_as_zero` and the bonus from deciding without it.
void doubt_vanished_work(std::vector<Student>& students, const Assignment& assignment,
                         const std::filesystem::path& out);

/// Whether a class was graded in this folder, even in part.
bool holds_a_class(const std::filesystem::path& out);
void mark_as_class(const std::filesystem::path& out);

}  // namespace arena::referee::grading
