#include "referee/apps/grading/similarity/copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/similarity/comparison.hpp"
#include "referee/apps/grading/similarity/sources.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

constexpr unsigned evidence_mode = 0660;
constexpr const char *pairs_file = "similar.csv", *bundled_file = "similar-bundled.csv",
                     *sets_file = "similar-sets.csv";
constexpr double worth_a_look = 0.5;
constexpr std::size_t most_pairs_shown = 20, most_names_shown = 20;

/// Empty for a bundled agent, which is no entrant, and for a pair with no example.
std::string replay_command_for(std::size_t player, const Likeness& pair, const Comparison& comparison) {
  if (player >= comparison.entrants.size() || pair.rare == 0) return "";
  const std::string& example = comparison.instances[pair.example];
  const std::size_t slash = example.find('/');
  const std::string &entrant = comparison.entrants[player], instance = example.substr(slash + 1);
  return fmt::format("arena replay {} {}{} {}", shell_quoted("parts/" + example.substr(0, slash)),
                     entrant.starts_with('-') || instance.starts_with('-') ? "-- " : "", shell_quoted(entrant),
                     shell_quoted(instance));
}

std::string likeness_csv(const Comparison& comparison, const std::vector<Likeness>& pairs, const std::string& first,
                         const std::string& second) {
  const std::vector<Column> columns{{first},
                                    {second},
                                    {"similarity", true},
                                    {"rare_agreements", true},
                                    {"identical", true},
                                    {"compared", true},
                                    {"example"},
                                    {"one_group"},
                                    {"replay_a"},
                                    {"replay_b"}};
  std::string csv = csv_heading(columns);
  for (const Likeness& pair : pairs) {
    csv += csv_row(
        columns,
        {comparison.players[pair.first], comparison.players[pair.second], fmt::format("{:.3f}", pair.similarity),
         std::to_string(pair.rare), std::to_string(pair.identical), std::to_string(pair.compared),
         pair.rare > 0 ? comparison.instances[pair.example] : "", pair.one_team ? "yes" : "",
         replay_command_for(pair.first, pair, comparison), replay_command_for(pair.second, pair, comparison)});
  }
  return csv;
}

std::string sets_csv(const Comparison& comparison) {
  const std::vector<Column> columns{{"set", true}, {"student"}, {"plays_as"}};
  std::string csv = csv_heading(columns);
  for (std::size_t number = 0; const IdenticalSet& set : comparison.sets) {
    ++number;
    for (const std::size_t player : set.players)
      csv += csv_row(columns, {std::to_string(number), comparison.players[player], set.known_as});
  }
  return csv;
}

/// With the likeliest of `pairs`, and a word on those that `file` has besides.
Page::Section with_table(Page::Section section, const Comparison& comparison, const std::vector<Likeness>& pairs,
                         std::string_view file) {
  section.columns.insert(section.columns.end(), {{"similarity", true}, {"identical on", true}, {"example"}});
  std::size_t unshown = 0;
  for (const Likeness& pair : pairs) {
    if (pair.similarity < worth_a_look) continue;
    if (section.rows.size() == most_pairs_shown) {
      ++unshown;
      continue;
    }
    if (section.rows.empty()) {
      section.listing = trim(replay_command_for(pair.first, pair, comparison) + "\n" +
                             replay_command_for(pair.second, pair, comparison));
    }
    section.rows.push_back({comparison.players[pair.first], comparison.players[pair.second],
                            fmt::format("{:.2f}{}", pair.similarity, pair.one_team ? " (one group)" : ""),
                            fmt::format("{} of {}", pair.identical, pair.compared),
                            comparison.instances[pair.example]});
  }
  if (!section.rows.empty())
    section.text +=
        fmt::format("\nThe commands replay the first row's example from this folder, and {} has the others.", file);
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
  const Page::Section section =
      with_table({"Play like a bundled agent",
                  "Evidence, never a verdict, and weaker than that of a pair: a bundled agent may use the method that "
                  "was taught, and honest work then plays just as it does.",
                  {{"student"}, {"agent"}}},
                 comparison, comparison.with_bundled, bundled_file);
  return section.rows.empty() ? Page::Section{} : section;
}

/// What many do is no rare play, so no pair tells of it.
Page::Section sets_section(const Comparison& comparison) {
  if (comparison.sets.empty()) return {};
  Page::Section section{"Identical play",
                        fmt::format("Each set makes the same moves throughout: the textbook's method, perhaps, or one "
                                    "program passed round. {} lists them in full.",
                                    sets_file)};
  std::vector<IdenticalSet> sets = comparison.sets;
  std::ranges::stable_sort(sets, std::greater(), [](const IdenticalSet& set) {
    return std::pair(!set.known_as.empty(), set.players.size());
  });
  sets.resize(std::min(sets.size(), most_pairs_shown));
  for (const IdenticalSet& set : sets) {
    auto names = mapped(set.players, [&](std::size_t player) { return comparison.players[player]; });
    if (names.size() > most_names_shown) {
      names.resize(most_names_shown);
      names.emplace_back("…");
    }
    section.text += fmt::format("\n{}{}: {}", counted(set.players.size(), "submission"),
                                set.known_as.empty() ? "" : ", just as " + set.known_as, join(names, "; "));
  }
  return section;
}

}  // namespace

std::vector<Page::Section> look_for_copies(const Coursework& coursework, const std::vector<Field>& fields,
                                           const std::vector<Student>& students, const fs::path& out,
                                           const std::function<bool()>& should_stop) {
  if (coursework.download.handins.size() < 2) return {};
  const std::vector<Author> authors = authors_of(coursework.download, students);
  std::map<std::string, std::string> code;
  try {
    code = lay_out_sources(coursework, authors, out / "similar-sources");
  } catch (const std::exception& error) {
    print_warning(fmt::format("the sources were not laid out for a checker: {}", error.what()));
  }
  try {
    for (const char* earlier : {pairs_file, bundled_file, sets_file}) fs::remove(out / earlier);
    const Comparison comparison = compare_play(coursework, fields, authors, out, should_stop);
    write_file(out / pairs_file, likeness_csv(comparison, comparison.pairs, "student_a", "student_b"), evidence_mode);
    write_file(out / bundled_file, likeness_csv(comparison, comparison.with_bundled, "student", "agent"),
               evidence_mode);
    write_file(out / sets_file, sets_csv(comparison), evidence_mode);
    std::vector sections{pairs_section(comparison), sets_section(comparison), bundled_section(comparison)};
    for (Page::Section& section : sections) section.code = code;
    return sections;
  } catch (const std::exception& error) {
    print_warning(fmt::format("the submissions' play was not compared: {}", error.what()));
    return {};
  }
}

}  // namespace arena::referee::grading
