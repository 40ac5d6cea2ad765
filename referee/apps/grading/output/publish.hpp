#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/slip_ledger.hpp"
#include "referee/apps/grading/output/gradebook.hpp"
#include "referee/apps/grading/output/page.hpp"

// The other half of grading: from the run folders to grades. Nothing here plays.
namespace arena::referee::grading {

/// Everybody who gets a row. It is made before any play, so that a mistake in a roster costs no time.
struct Cohort {
  /// Points into `coursework`. Throws `InputError`.
  Cohort(const Coursework& coursework, std::optional<Gradebook> sheet);
  Cohort(const Cohort&) = delete;
  Cohort& operator=(const Cohort&) = delete;

  std::optional<Gradebook> gradebook;
  std::vector<Student> students;
  std::optional<SlipLedger> slip_ledger;
};

/// Grades the records under `out`, writes the results beside them, and prints them in `format` with the grades that
/// moved since the last time. Returns the number of grades that are withheld.
std::size_t publish_grades(const Coursework& coursework, const std::vector<Field>& fields, const Cohort& cohort,
                           const std::filesystem::path& out, const std::string& format,
                           const std::vector<Page::Section>& copies);

}  // namespace arena::referee::grading
