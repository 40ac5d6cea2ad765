#pragma once

#include <vector>

#include "referee/apps/grading/grades/grades.hpp"
#include "referee/apps/grading/output/page.hpp"

namespace arena::referee::grading {

/// The class at a glance, for the instructor alone: it names hidden instances.
Page summary_page(const Coursework& coursework, const std::vector<PartResults>& results,
                  const std::vector<Grade>& grades);

}  // namespace arena::referee::grading
