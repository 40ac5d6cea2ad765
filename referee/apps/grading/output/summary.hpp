#pragma once

#include <vector>

#include "referee/apps/grading/output/concerns.hpp"
#include "referee/apps/grading/output/page.hpp"

namespace arena::referee::grading {

/// The class at a glance, for the instructor alone: it names hidden instances.
struct Summary {
  const Assignment& assignment;
  const ClassList& list;
  std::vector<Concern> concerns;
  /// Each is printed, and is a card of summary.html. There, a `Student::name` in a column whose heading begins with
  /// "student" becomes a link to their page.
  std::vector<Page::Section> sections;
};

/// `copies` are the sections on similar play.
Summary summarise(const Coursework& coursework, const std::vector<PartResults>& results, const ClassList& list,
                  const std::vector<Page::Section>& copies);

/// What is printed.
Page summary_page(const Summary& summary);

}  // namespace arena::referee::grading
