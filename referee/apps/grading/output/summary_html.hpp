#pragma once

#include <string>

#include "referee/apps/grading/output/summary.hpp"

namespace arena::referee::grading {

/// The class's page. Its links lead into the folder feedback/ beside it.
std::string summary_html(const Summary& summary);

}  // namespace arena::referee::grading
