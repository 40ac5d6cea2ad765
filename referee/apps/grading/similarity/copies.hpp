#pragma once

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/grading/grades/students.hpp"
#include "referee/apps/grading/output/page.hpp"

namespace arena::referee::grading {

/// Writes similar.csv, similar-sets.csv, similar-bundled.csv and similar-sources/ under `out`, and returns the
/// summary's sections. It does nothing for a single submission. No grade depends on it, so what goes wrong is only a
/// warning. No starter or bundled agent is built or played once `should_stop`.
std::vector<Page::Section> look_for_copies(const Coursework& coursework, const std::vector<Field>& fields,
                                           const std::vector<Student>& students, const std::filesystem::path& out,
                                           const std::function<bool()>& should_stop);

}  // namespace arena::referee::grading
