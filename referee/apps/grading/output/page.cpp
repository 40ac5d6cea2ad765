#include "referee/apps/grading/output/page.hpp"

#include <fmt/core.h>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::referee::grading {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --line: #8884; --shade: #8881; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin-top: 2rem; }
p { white-space: pre-line; overflow-wrap: anywhere; }
table { border-collapse: collapse; display: block; overflow-x: auto; }
th, td { border-bottom: 1px solid var(--line); padding: .3rem 1.4rem .3rem 0; text-align: left; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
pre { background: var(--shade); border-radius: 6px; padding: .8rem; white-space: pre-wrap; overflow-wrap: anywhere; }
)";

std::string row_html(const std::vector<Column>& columns, const Row& row, std::string_view tag) {
  std::string html = "<tr>";
  for (std::size_t i = 0; i < row.size(); ++i) {
    html += fmt::format("<{0}{1}>{2}</{0}>", tag, columns[i].numeric ? " class=\"number\"" : "", escape_xml(row[i]));
  }
  return html + "</tr>\n";
}

std::string table_html(const Page::Section& section) {
  const Row headings = mapped(section.columns, &Column::heading);
  std::string html = "<table>\n" + row_html(section.columns, headings, "th");
  for (const Row& row : section.rows) html += row_html(section.columns, row, "td");
  return html + "</table>\n";
}

}  // namespace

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

std::string page_html(const Page& page) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n",
      escape_xml(page.title), style);
  for (const Page::Section& section : page.sections) {
    if (!section.heading.empty()) html += "<h2>" + escape_xml(section.heading) + "</h2>\n";
    if (!section.text.empty()) html += "<p>" + escape_xml(section.text) + "</p>\n";
    if (!section.rows.empty()) html += table_html(section);
    if (!section.listing.empty()) html += "<pre>" + escape_xml(section.listing) + "</pre>\n";
  }
  return html + "</html>\n";
}

}  // namespace arena::referee::grading
