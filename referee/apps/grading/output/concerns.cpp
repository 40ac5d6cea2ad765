#include "referee/apps/grading/output/concerns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "arena/core/text.hpp"

namespace arena::referee::grading {
namespace {

constexpr std::size_t longest_why = 240;

/// Each of these gives the reason, or nothing if the concern is not theirs.
using Why = std::string;

Why why_matched_so(const Student& student, Student::Match match) {
  if (student.match != match) return "";
  return student.remark.empty() ? "it is not clear whose work this is" : student.remark;
}

Why why_unbuilt(const Grade& grade) {
  for (const PartGrade& graded : grade.parts) {
    if (!graded.points || !graded.tally->build_error) continue;
    const std::string_view line = telling_line(*graded.tally->build_error);
    return line.empty() ? graded.reason : std::string(line);
  }
  return "";
}

/// What the referee said, and where that names no exception, the agent's last words, which may.
std::string gist_of(const Example& example) {
  const std::vector<std::string_view> lines = split(example.detail, "\n");
  if (lines.empty()) return "";
  const bool enough =
      lines.size() == 1 || example.verdict != Verdict::crashed || lines[0].find("Error") != std::string::npos;
  return enough ? std::string(lines[0]) : fmt::format("{} ({})", lines[0], trim(lines.back()));
}

Why why_ended_as(const Grade& grade, Verdict verdict) {
  std::size_t episodes = 0, played = 0;
  double points = 0;
  std::string gist;
  for (const PartGrade& graded : grade.parts) {
    played += graded.tally->played;
    for (const Mistake& mistake : graded.tally->mistakes) {
      if (mistake.verdict != verdict || !graded.points) continue;
      episodes += mistake.episodes;
      points += mistake.points;
      if (gist.empty() && !mistake.examples.empty()) gist = gist_of(mistake.examples.front());
    }
  }
  if (episodes == 0) return "";
  return fmt::format("{} of {}, costing {}: {}", episodes, counted(played, "episode"), points_text(points),
                     gist.empty() ? "in hidden parts only" : gist);
}

/// Where the points went, the dearest cause first.
Why why_low(const Grade& grade) {
  if (grade.parts.empty()) return "no submission";
  std::map<std::string, double> costs{{"late", grade.late_penalty}};
  for (const PartGrade& graded : grade.parts) {
    if (graded.tally->build_error) costs["build error"] += graded.part->points;
    for (const Mistake& mistake : graded.tally->mistakes) costs[mistake.label()] += mistake.points;
  }
  for (const Extra& extra : grade.extras) costs[extra.label] += extra.out_of.value_or(0) - extra.points;
  std::multimap<double, std::string, std::greater<>> dearest;
  for (const auto& [cause, points] : costs) {
    if (points > 0) dearest.emplace(points, fmt::format("{} cost {}", cause, points_text(points)));
  }
  if (dearest.empty()) return "no mistake of the agent's explains it";
  return join(mapped(dearest, [](const auto& cause) { return cause.second; }), ", ");
}

Why why_late(const Grade& grade) {
  if (grade.lateness.share == 0) return "";
  if (!grade.total) return grade.lateness.reason;
  return fmt::format("{} Penalty: {}.", grade.lateness.reason, points_text(grade.late_penalty));
}

Why why_late_for_free(const Grade& grade) {
  return grade.lateness.late && grade.lateness.share == 0 ? grade.lateness.reason : "";
}

Why why_missing(const Student& student) {
  if (student.match != Student::Match::missing || student.excused) return "";
  return student.may_have_handed_in ? "a submission that is in doubt may be theirs" : "no submission";
}

Why why_different(const Listed& listed) {
  const std::optional<double> total = listed.grade->total;
  if (!listed.entered || (total && rounded(*listed.entered) == *total)) return "";
  return fmt::format("gradebook.csv has {}, and Arena gives {}", points_text(*listed.entered),
                     total ? points_text(*total) : "none");
}

Why why_incomplete(const Grade& grade) {
  return std::ranges::any_of(grade.parts, &PartGrade::incomplete) ? "the time budget ran out" : "";
}

}  // namespace

std::vector<Concern> find_concerns(const Assignment& assignment, const ClassList& list) {
  std::vector<Concern> concerns;
  const auto add = [&](std::string label, bool grave, const std::function<Why(const Listed&)>& ask) {
    Concern concern{std::move(label), grave};
    for (const Listed& listed : list.rows) {
      const Why why = listed.is_test ? "" : ask(listed);
      if (!why.empty()) concern.cases.push_back({&listed, excerpt(why, longest_why)});
    }
    if (!concern.cases.empty()) concerns.push_back(std::move(concern));
  };
  const double half = assignment.points() / 2;
  using enum Student::Match;
  add("withheld", true, [](const Listed& one) { return one.grade->why_withheld(); });
  add("unmatched", true, [](const Listed& one) { return why_matched_so(*one.grade->student, unmatched); });
  add("ambiguous", true, [](const Listed& one) { return why_matched_so(*one.grade->student, ambiguous); });
  add("build error", true, [](const Listed& one) { return why_unbuilt(*one.grade); });
  for (const Verdict verdict : {Verdict::crashed, Verdict::time_limit, Verdict::memory_limit, Verdict::output_limit,
                                Verdict::step_limit, Verdict::illegal_action}) {
    add(verdict_text(verdict), true, [&](const Listed& one) { return why_ended_as(*one.grade, verdict); });
  }
  add("incomplete", true, [](const Listed& one) { return why_incomplete(*one.grade); });
  add("missing", false, [](const Listed& one) { return why_missing(*one.grade->student); });
  add("scored 0", true, [&](const Listed& one) { return half > 0 && one.entered == 0 ? why_low(*one.grade) : ""; });
  add("under half", false,
      [&](const Listed& one) { return one.entered > 0 && one.entered < half ? why_low(*one.grade) : ""; });
  add("late", false, [](const Listed& one) { return why_late(*one.grade); });
  if (!concerns.empty() && concerns.back().label == "late") {
    std::ranges::stable_sort(concerns.back().cases, std::greater(),
                             [](const Concern::Case& one) { return one.listed->grade->late_penalty; });
  }
  add("late at no cost", false, [](const Listed& one) { return why_late_for_free(*one.grade); });
  add("remarked", false, [](const Listed& one) { return join(one.grade->remarks, "; "); });
  add("other grade", false, why_different);
  return concerns;
}

std::string_view telling_line(std::string_view diagnostics) {
  const std::vector<std::string_view> lines = split(diagnostics, "\n");
  for (const std::string_view line : lines) {
    // A linker's complaint comes after a place in an object file, and before an "error" that says only that it failed.
    for (const std::string_view complaint :
         {"undefined reference", "undefined symbol", "multiple definition", "cannot find -l"}) {
      if (const std::size_t at = line.find(complaint); at != line.npos) return line.substr(at);
    }
    const bool says_only_that =
        line.find("ld returned") != line.npos || line.find("linker command failed") != line.npos;
    if (line.find("rror:") != line.npos && !says_only_that) return trim(line);
  }
  return lines.empty() ? "" : lines.front();
}

}  // namespace arena::referee::grading
