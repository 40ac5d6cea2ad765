#include "referee/apps/grading/output/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "arena/core/hash.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/submission.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {
namespace {

constexpr std::size_t longest_bar = 30;
constexpr std::size_t hardest_shown_a_part = 3;

std::string head_count(const Summary& summary) {
  const ClassList& list = summary.list;
  std::string text = fmt::format("{}, {} with a grade", counted(list.students, "student"), list.grades.size());
  if (list.excused > 0) text += fmt::format(", {} excused", list.excused);
  const auto count = [](const Concern& concern) { return fmt::format("{} {}", concern.cases.size(), concern.label); };
  return summary.concerns.empty() ? text : text + "\nTo look at: " + join(mapped(summary.concerns, count), ", ");
}

Page::Section distribution(const Summary& summary) {
  const ClassList& list = summary.list;
  const double most = summary.assignment.points();
  if (list.grades.empty() || most == 0) return {};
  Page::Section section{
      "Distribution",
      fmt::format("mean {}, median {}, from {} to {}", points_text(list.mean()), points_text(list.median()),
                  points_text(list.grades.front()), points_text(list.grades.back())),
      {{"from", true}, {"students", true}, {""}}};
  const Bands counts = list.bands(most);
  const std::size_t fullest = std::max(longest_bar, std::ranges::max(counts));
  for (std::size_t band = counts.size(); band-- > 0;) {
    std::string bar;
    for (std::size_t length = 0; length * fullest < counts[band] * longest_bar; ++length) bar += "█";
    section.rows.push_back(
        {points_text(most * static_cast<double>(band) / counts.size()), std::to_string(counts[band]), bar});
  }
  return section;
}

Page::Section hardest_instances(const Assignment& assignment, const std::vector<PartResults>& results) {
  Page::Section section{.heading = "Hardest instances",
                        .columns = {{"part"}, {"instance"}, {"solved by", true}, {"mean score", true}}};
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Part& part = assignment.parts[i];
    const double better = is_better(*part.game, 1, 0) ? 1 : -1;
    const auto ease = [&](const Difficulty& instance) {
      const auto played = static_cast<double>(instance.played);
      return std::pair(static_cast<double>(instance.solved) / played, better * instance.score_sum / played);
    };
    std::vector<Difficulty> hardest = results[i].difficulties;
    std::stable_sort(hardest.begin(), hardest.end(), [&](const auto& a, const auto& b) { return ease(a) < ease(b); });
    if (!hardest.empty() && ease(hardest.front()) == ease(hardest.back()) && ease(hardest.front()).first == 1) continue;
    hardest.resize(std::min(hardest.size(), hardest_shown_a_part));
    for (const Difficulty& instance : hardest) {
      section.rows.push_back({part.name, instance.instance, fmt::format("{} of {}", instance.solved, instance.played),
                              score_text(better * ease(instance).second)});
    }
  }
  return section;
}

Page::Section shared_mistakes(const Assignment& assignment, const ClassList& list) {
  struct Shared {
    std::set<const Handin*> handins;
    std::set<const Part*> parts;
    double points = 0;
  };
  std::map<std::string, Shared> by_label;
  std::set<const Handin*> seen;
  for (const Listed& listed : list.rows) {
    const Handin* handin = listed.grade->student->handin;
    if (listed.is_test || listed.grade->student->excused || !seen.insert(handin).second) continue;
    for (const PartGrade& graded : listed.grade->parts) {
      for (const Mistake& mistake : graded.tally->mistakes) {
        if (!graded.points || mistake.points == 0) continue;
        Shared& shared = by_label[mistake.label()];
        shared.handins.insert(handin);
        shared.parts.insert(graded.part);
        shared.points += mistake.points;
      }
    }
  }
  std::multimap<std::size_t, Row, std::greater<>> commonest;
  for (const auto& [label, shared] : by_label) {
    const std::size_t count = shared.handins.size();
    if (count < 2) continue;
    const bool everywhere = shared.parts.size() == assignment.parts.size();
    const std::string parts =
        everywhere ? "all" : join(mapped(shared.parts, [](const Part* part) { return part->name; }), ", ");
    commonest.emplace(
        count, Row{label, std::to_string(count), points_text(shared.points / static_cast<double>(count)), parts});
  }
  return {.heading = "Mistakes that the class shares",
          .columns = {{"mistake"}, {"submissions", true}, {"mean cost", true}, {"parts"}},
          .rows = mapped(commonest, [](const auto& counted_row) { return counted_row.second; })};
}

/// Of a hand-in's code, whatever its files are called and however their lines end. Empty if it has none.
std::string code_digest(const Handin& handin, const Paths& private_paths) {
  std::vector<std::string> digests;
  try {
    for (const ArchivedFile& file : read_submission(handin.path, private_paths).files) {
      if (!is_code(file.path)) continue;
      digests.push_back(to_hex(hash_of({file.path.ends_with(".so") ? file.content : decode_text(file.content)})));
    }
  } catch (const std::exception&) {
    return {};
  }
  std::sort(digests.begin(), digests.end());
  return join(digests, "");
}

Page::Section identical_submissions(const Coursework& coursework, const ClassList& list) {
  std::set<const Handin*> trials;
  for (const Listed& listed : list.rows) {
    if (listed.is_test) trials.insert(listed.grade->student->handin);
  }
  std::map<std::string, std::vector<std::string>> names_by_code;
  for (const Handin& handin : coursework.download.handins) {
    if (!handin.refusal && !trials.contains(&handin))
      names_by_code[code_digest(handin, coursework.preparing.private_paths)].push_back(handin.name);
  }
  std::vector<std::string> groups;
  for (const auto& [code, names] : names_by_code) {
    if (!code.empty() && names.size() > 1) groups.push_back(join(names, " = "));
  }
  std::sort(groups.begin(), groups.end());
  return {"Identical submissions", join(groups, "\n")};
}

/// A row for each student, with the gravest reason.
Page::Section to_look_at(const std::vector<Concern>& concerns) {
  constexpr std::size_t most_shown = 110;
  Page::Section section{.heading = "To look at", .columns = {{"student"}, {"what"}, {"why"}}};
  std::map<const Listed*, std::size_t> rows;
  for (const Concern& concern : concerns) {
    for (const auto& [listed, why] : concern.cases) {
      const auto [row, is_new] = rows.try_emplace(listed, section.rows.size());
      if (is_new) section.rows.push_back({listed->grade->student->name, "", excerpt(why, most_shown)});
      section.rows[row->second][1] += (is_new ? "" : ", ") + concern.label;
    }
  }
  return section;
}

bool says_nothing(const Page::Section& section) {
  return section.text.empty() && section.rows.empty() && section.listing.empty();
}

}  // namespace

Summary summarise(const Coursework& coursework, const std::vector<PartResults>& results, const ClassList& list,
                  const std::vector<Page::Section>& copies) {
  std::vector<Page::Section> sections{shared_mistakes(coursework.assignment, list),
                                      hardest_instances(coursework.assignment, results),
                                      identical_submissions(coursework, list)};
  sections.insert(sections.end(), copies.begin(), copies.end());
  std::erase_if(sections, says_nothing);
  return {coursework.assignment, list, find_concerns(coursework.assignment, list), std::move(sections)};
}

Page summary_page(const Summary& summary) {
  Page page{summary.assignment.title, {{.text = head_count(summary)}, distribution(summary)}};
  page.sections.insert(page.sections.end(), summary.sections.begin(), summary.sections.end());
  page.sections.push_back(to_look_at(summary.concerns));
  std::erase_if(page.sections, says_nothing);
  return page;
}

}  // namespace arena::referee::grading
