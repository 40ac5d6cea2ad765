#include "referee/apps/grading/output/page.hpp"

#include "arena/core/text.hpp"

namespace arena::referee::grading {

std::string page_text(const Page& page, bool colour) {
  std::string text = ansi(printable_line(page.title), "1", colour) + "\n";
  for (const Page::Section& section : page.sections) {
    text += '\n';
    if (!section.heading.empty()) text += ansi(printable_line(section.heading), "1;4", colour) + "\n";
    if (!section.text.empty()) text += printable(section.text) + "\n";
    if (!section.rows.empty()) text += terminal_table(section.columns, section.rows, colour);
    if (!section.listing.empty()) text += printable(section.listing) + "\n";
  }
  return text;
}

}  // namespace arena::referee::grading
