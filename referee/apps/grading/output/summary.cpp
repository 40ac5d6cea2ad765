#include "referee/apps/grading/output/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "arena/core/hash.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/submission.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {
namespace {

constexpr std::size_t bands = 10;
constexpr std::size_t longest_bar = 30;
constexpr std::size_t hardest_shown_a_part = 3;

std::string head_count(const std::vector<Grade>& grades) {
  std::map<std::string, std::size_t> counts;
  for (const Grade& grade : grades) {
    for (const std::string& word : grade.status()) ++counts[word];
  }
  const auto pieces = mapped(counts, [](const auto& word) { return fmt::format("{} {}", word.second, word.first); });
  return counted(grades.size(), "student") + ": " + join(pieces, ", ");
}

Page::Section distribution(const Assignment& assignment, const std::vector<Grade>& grades) {
  std::vector<double> totals;
  for (const Grade& grade : grades) {
    if (grade.total && grade.student->handin != nullptr) totals.push_back(*grade.total);
  }
  if (totals.empty() || assignment.points() == 0) return {};
  std::sort(totals.begin(), totals.end());
  const double mean = std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(totals.size());
  const double median = (totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2;
  Page::Section section{"Distribution",
                        fmt::format("mean {}, median {}, from {} to {}", points_text(mean), points_text(median),
                                    points_text(totals.front()), points_text(totals.back())),
                        {{"from", true}, {"students", true}, {""}}};
  std::array<std::size_t, bands> counts{};
  for (const double total : totals) {
    ++counts[std::min(bands - 1, static_cast<std::size_t>(total * bands / assignment.points()))];
  }
  const std::size_t fullest = std::max(longest_bar, std::ranges::max(counts));
  for (std::size_t band = bands; band-- > 0;) {
    std::string bar;
    for (std::size_t length = 0; length * fullest < counts[band] * longest_bar; ++length) bar += "█";
    section.rows.push_back(
        {points_text(assignment.points() * static_cast<double>(band) / bands), std::to_string(counts[band]), bar});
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

Page::Section common_verdicts(const Download& download, const std::vector<PartResults>& results) {
  VerdictCounts episodes{};
  VerdictCounts handins{};
  for (const Handin& handin : download.handins) {
    for (std::size_t verdict = 0; verdict < episodes.size(); ++verdict) {
      std::size_t count = 0;
      for (const PartResults& part : results) count += part.tallies.at(handin.name).verdicts[verdict];
      episodes[verdict] += count;
      handins[verdict] += count > 0 ? 1 : 0;
    }
  }
  std::multimap<std::size_t, std::size_t, std::greater<>> commonest;
  for (std::size_t verdict = 0; verdict < episodes.size(); ++verdict) {
    if (episodes[verdict] > 0) commonest.emplace(episodes[verdict], verdict);
  }
  Page::Section section{.heading = "Verdicts", .columns = {{"verdict"}, {"episodes", true}, {"submissions", true}}};
  for (const auto& [count, verdict] : commonest) {
    section.rows.push_back(
        {std::string(verdict_names[verdict]), std::to_string(count), std::to_string(handins[verdict])});
  }
  return section;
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

Page::Section identical_submissions(const Coursework& coursework) {
  std::map<std::string, std::vector<std::string>> names_by_code;
  for (const Handin& handin : coursework.download.handins) {
    if (!handin.refusal) names_by_code[code_digest(handin, coursework.preparing.private_paths)].push_back(handin.name);
  }
  std::vector<std::string> groups;
  for (const auto& [code, names] : names_by_code) {
    if (!code.empty() && names.size() > 1) groups.push_back(join(names, " = "));
  }
  std::sort(groups.begin(), groups.end());
  return {"Identical submissions", join(groups, "\n")};
}

/// The line of a compiler's output that says most.
std::string_view first_error(std::string_view diagnostics) {
  const std::vector<std::string_view> lines = split(diagnostics, "\n");
  const auto error = std::ranges::find_if(lines, [](std::string_view line) { return line.find("rror:") != line.npos; });
  if (error != lines.end()) return *error;
  return lines.empty() ? "" : lines.front();
}

std::string trouble_with(const Grade& grade) {
  constexpr std::size_t most_shown = 110;
  if (grade.withheld()) return grade.why_withheld();
  if (!grade.student->remark.empty()) return grade.student->remark;
  if (grade.student->may_have_handed_in && !grade.student->excused)
    return "a submission that is in doubt may be theirs";
  for (const PartGrade& graded : grade.parts) {
    if (graded.tally->build_error) return excerpt(first_error(*graded.tally->build_error), most_shown);
  }
  return grade.lateness.reason;
}

Page::Section to_look_at(const std::vector<Grade>& grades) {
  Page::Section section{.heading = "To look at", .columns = {{"student"}, {"status"}, {"why"}}};
  for (const Grade& grade : grades) {
    const std::string status = join(grade.status(), " ");
    if (status != "graded" && status != "late")
      section.rows.push_back({grade.student->name, status, trouble_with(grade)});
  }
  std::stable_sort(section.rows.begin(), section.rows.end(), [](const Row& a, const Row& b) { return a[1] < b[1]; });
  return section;
}

}  // namespace

Page summary_page(const Coursework& coursework, const std::vector<PartResults>& results,
                  const std::vector<Grade>& grades) {
  const Assignment& assignment = coursework.assignment;
  Page page{assignment.title,
            {{.text = head_count(grades)},
             distribution(assignment, grades),
             hardest_instances(assignment, results),
             common_verdicts(coursework.download, results),
             identical_submissions(coursework),
             to_look_at(grades)}};
  std::erase_if(page.sections,
                [](const Page::Section& section) { return section.text.empty() && section.rows.empty(); });
  return page;
}

}  // namespace arena::referee::grading
