#pragma once

#include <string>
#include <vector>

#include "referee/results/standings/table.hpp"

namespace arena::referee::grading {

/// Something for a person to read. All of its text may be a stranger's, and stays text in either rendering.
struct Page {
  /// Each member that is not empty is shown, in this order.
  struct Section {
    std::string heading;
    std::string text;
    std::vector<Column> columns;
    std::vector<Row> rows;
    /// Compiler output, commands and the like, with their line breaks.
    std::string listing;
  };

  std::string title;
  std::vector<Section> sections;
};

std::string page_text(const Page& page, bool colour = false);

}  // namespace arena::referee::grading
