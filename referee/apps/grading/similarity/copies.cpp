#include "referee/apps/grading/similarity/copies.hpp"

#include <fmt/core.h>

#include <map>

#include "arena/core/text.hpp"
#include "referee/apps/grading/similarity/comparison.hpp"
#include "referee/apps/grading/similarity/sources.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

constexpr unsigned evidence_mode = 0660;
constexpr const char *pairs_file = "similar.csv", *bundled_file = "similar-bundled.csv";
constexpr double worth_a_look = 0.5;
constexpr std::size_t most_pairs_shown = 20;

std::string likeness_csv(const Comparison& comparison, const std::vector<Likeness>& pairs, const std::string& first,
                         const std::string& second) {
  const std::vector<Column> columns{
      {first},    {second}, {"similarity", true}, {"rare_agreements", true}, {"identical", true}, {"compared", true},
      {"example"}};
  std::string csv = csv_heading(columns);
  for (const Likeness& pair : pairs) {
    csv += csv_row(columns,
                   {comparison.players[pair.first], comparison.players[pair.second],
                    fmt::format("{:.3f}", pair.similarity), std::to_string(pair.rare), std::to_string(pair.identical),
                    std::to_string(pair.compared), pair.rare > 0 ? comparison.instances[pair.example] : ""});
  }
  return csv;
}

/// With the likeliest of `pairs`, and a word on those that `file` has besides.
Page::Section with_table(Page::Section section, const Comparison& comparison, const std::vector<Likeness>& pairs,
                         std::string_view file) {
  section.columns.insert(section.columns.end(), {{"similarity", true}, {"identical on", true}, {"example"}});
  std::size_t unshown = 0;
  for (const Likeness& pair : pairs) {
    if (pair.similarity < worth_a_look) break;
    if (section.rows.size() == most_pairs_shown) {
      ++unshown;
      continue;
    }
    section.rows.push_back(
        {comparison.players[pair.first], comparison.players[pair.second], fmt::format("{:.2f}", pair.similarity),
         fmt::format("{} of {}", pair.identical, pair.compared), comparison.instances[pair.example]});
  }
  if (unshown > 0) section.text += fmt::format("\n{} has {} more from {} up.", file, unshown, worth_a_look);
  return section;
}

Page::Section pairs_section(const Comparison& comparison) {
  Page::Section section = with_table({"Similar play",
                                      "These agree where few others do. That is evidence, never a verdict: one "
                                      "method can give the same moves.\nRead their code, in similar-sources/.",
                                      {{"student"}, {"student alike"}}},
                                     comparison, comparison.pairs, pairs_file);
  if (section.rows.empty()) section.text = "No two submissions agree much where few others do.";
  if (!comparison.unplayed.empty()) {
    section.text += fmt::format("\nNot played here, so neither discounted nor compared: {}.",
                                join({comparison.unplayed.begin(), comparison.unplayed.end()}, ", "));
  }
  return section;
}

Page::Section bundled_section(const Comparison& comparison) {
  Page::Section section = with_table({"Play like a bundled agent",
                                      "Evidence, never a verdict: an agent's method may be the one that was taught.",
                                      {{"student"}, {"agent"}}},
                                     comparison, comparison.with_bundled, bundled_file);
  std::map<std::string, std::size_t> crowds;
  for (const Likeness& pair : comparison.with_bundled) {
    if (pair.is_exact() && pair.similarity < worth_a_look) ++crowds[comparison.players[pair.second]];
  }
  for (const auto& [agent, count] : crowds) {
    section.text += fmt::format("\nExactly as {}, where that is common or the starter's way: {}, in {}.", agent,
                                counted(count, "submission"), bundled_file);
  }
  return section.rows.empty() && crowds.empty() ? Page::Section{} : section;
}

}  // namespace

std::vector<Page::Section> look_for_copies(const Coursework& coursework, const std::vector<Field>& fields,
                                           const std::vector<Student>& students, const fs::path& out,
                                           const std::function<bool()>& should_stop) {
  if (coursework.download.handins.size() < 2) return {};
  const std::vector<Author> authors = authors_of(coursework.download, students);
  try {
    lay_out_sources(coursework, authors, out / "similar-sources");
  } catch (const std::exception& error) {
    print_warning(fmt::format("the sources were not laid out for a checker: {}", error.what()));
  }
  try {
    for (const char* earlier : {pairs_file, bundled_file}) fs::remove(out / earlier);
    const Comparison comparison = compare_play(coursework, fields, authors, out, should_stop);
    write_file(out / pairs_file, likeness_csv(comparison, comparison.pairs, "student_a", "student_b"), evidence_mode);
    write_file(out / bundled_file, likeness_csv(comparison, comparison.with_bundled, "student", "agent"),
               evidence_mode);
    return {pairs_section(comparison), bundled_section(comparison)};
  } catch (const std::exception& error) {
    print_warning(fmt::format("the submissions' play was not compared: {}", error.what()));
    return {};
  }
}

}  // namespace arena::referee::grading
