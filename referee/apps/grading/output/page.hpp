#pragma once

#include <map>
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
    /// By a name in the rows, the file of that student's code, which a web page links to.
    std::map<std::string, std::string> code;
  };

  std::string title;
  std::vector<Section> sections;
};

std::string page_text(const Page& page, bool colour = false);

}  // namespace arena::referee::grading
