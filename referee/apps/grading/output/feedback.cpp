#include "referee/apps/grading/output/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// Escaping for JSON or XML makes text at most six times as long, so these keep any result under 1 MB.
constexpr std::size_t most_bytes_of_failures = 60'000;
constexpr std::size_t most_bytes_of_build_errors = 12'000;
constexpr std::size_t most_bytes_a_failure = 1500;

std::string shortened(std::string_view text, std::size_t most) {
  std::string safe = printable(text);
  if (safe.size() <= most) return safe;
  safe.resize(most);
  while (!is_utf8(safe)) safe.pop_back();
  return safe + "…";
}

std::string indented(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(text, "\n")) lines += fmt::format("\n    {}", line);
  return lines;
}

/// What the student calls their agent, from the folder that they work in.
std::string agent_argument(const Handin& handin, const Part& part) {
  if (!part.file.empty()) return part.file;
  if (!std::filesystem::is_directory(handin.path)) return handin.path.filename();
  const Paths entries = entries_of(handin.path);
  return entries.size() == 1 ? entries[0].filename() : ".";
}

std::string reproducing_command(const Handin& handin, const PartGrade& graded) {
  const Part& part = *graded.part;
  const Limits usual = limits_for(*part.game);
  const std::string out = shell_quoted("runs/" + safe_file_name(part.name));
  std::string command =
      fmt::format("arena run {} {}", part.game->info().id, shell_quoted("mine=" + agent_argument(handin, part)));
  for (const Given& set : part.sets) command += " --on " + shell_quoted(set.text);
  for (const auto& [key, value] : part.settings) command += " --set " + shell_quoted(fmt::format("{}={}", key, value));
  if (part.seed != 0) command += fmt::format(" --seed {}", part.seed);
  if (part.limits.cpu_seconds != usual.cpu_seconds) command += fmt::format(" --cpu-limit {}", part.limits.cpu_seconds);
  if (part.limits.wall_seconds != limits_for(*part.game, part.limits.cpu_seconds).wall_seconds) {
    command += fmt::format(" --wall-limit {}", part.limits.wall_seconds);
  }
  if (part.limits.memory_mib != usual.memory_mib) command += fmt::format(" --memory-limit {}", part.limits.memory_mib);
  command += " --out " + out;
  if (graded.tally->failures.empty()) return command;
  return command + fmt::format("\narena replay {} mine {}", out, shell_quoted(graded.tally->failures[0].instance));
}

std::string failures_text(const Tally& tally, std::size_t most_bytes) {
  std::vector<std::string> counts;
  for (std::size_t verdict = 0; verdict < tally.verdicts.size(); ++verdict) {
    if (tally.verdicts[verdict] > 0)
      counts.push_back(fmt::format("{} {}", tally.verdicts[verdict], verdict_names[verdict]));
  }
  std::string text = "verdicts: " + join(counts, ", ") + "\n";
  for (const Failure& failure : tally.failures) {
    text += fmt::format("\n{}: {}{}", failure.instance, name_of(failure.verdict),
                        indented(shortened(failure.detail, most_bytes_a_failure)));
  }
  const std::size_t unlisted = tally.played - tally.solved() - tally.failures.size();
  return shortened(text, most_bytes) + (unlisted > 0 ? fmt::format("\nand {} more", unlisted) : "");
}

std::string out_of(std::optional<double> points, double most) {
  return points ? fmt::format("{} of {}", points_text(*points), points_text(most)) : "withheld";
}

Page::Section points_table(const Assignment& assignment, const Grade& grade) {
  Page::Section section{.text = general_feedback(grade), .columns = {{"part"}, {"points", true}}};
  for (const PartGrade& graded : grade.parts) {
    const Part& part = *graded.part;
    section.rows.push_back({part.name + (part.hidden ? " (hidden)" : ""), out_of(graded.points, part.points)});
  }
  if (grade.bonus > 0)
    section.rows.push_back({fmt::format("bonus for place {}", grade.rank), "+" + points_text(grade.bonus)});
  if (grade.late_penalty > 0) section.rows.push_back({"late", "-" + points_text(grade.late_penalty)});
  if (!grade.parts.empty()) section.rows.push_back({"total", out_of(grade.total, assignment.points())});
  return section;
}

}  // namespace

std::string part_feedback(const Assignment& assignment, const Grade& grade, const PartGrade& graded) {
  const Tally& tally = *graded.tally;
  if (tally.build_error || !graded.points) return graded.reason;
  if (graded.part->hidden) return "This part is hidden: only its points are shown.";
  if (tally.played == 0 || *graded.points == rounded(graded.part->points)) return graded.reason;
  std::string text = graded.reason;
  if (!tally.failures.empty()) text += "\n" + failures_text(tally, most_bytes_of_failures / assignment.parts.size());
  return text + "\n\nTo see it again:" +
         indented(shortened(reproducing_command(*grade.student->handin, graded), most_bytes_a_failure));
}

std::string general_feedback(const Grade& grade) {
  constexpr std::size_t most_bytes = 4000;
  const Student& student = *grade.student;
  if (student.handin == nullptr && student.excused) return "Excused.";
  if (student.handin == nullptr) {
    const bool in_doubt = student.may_have_handed_in || student.match == Student::Match::ambiguous;
    return in_doubt
               ? "No submission was found under your name. If you or your group handed one in, tell your instructor."
               : "No submission was found.";
  }
  std::vector<std::string> lines;
  if (grade.withheld()) {
    lines.push_back(fmt::format("{}, so there is no grade yet. Please tell your instructor.",
                                grade.doubt.empty() ? "The grader failed" : "Something is still to be settled"));
  }
  if (!grade.lateness.reason.empty()) lines.push_back(grade.lateness.reason);
  if (student.handin->name != student.name) lines.push_back("Handed in as " + student.handin->name + ".");
  for (const std::string& note : student.handin->notes) lines.push_back("Note: " + note + ".");
  return shortened(join(lines, "\n"), most_bytes);
}

std::string build_feedback(const Grade& grade) {
  std::vector<std::string> errors;
  for (const PartGrade& graded : grade.parts) {
    const std::optional<std::string>& error = graded.tally->build_error;
    if (error && graded.points && std::ranges::count(errors, *error) == 0) errors.push_back(*error);
  }
  return shortened(join(errors, "\n\n"), most_bytes_of_build_errors);
}

Page feedback_page(const Assignment& assignment, const Grade& grade) {
  Page page{assignment.title + ": " + grade.student->name, {points_table(assignment, grade)}};
  if (const std::string error = build_feedback(grade); !error.empty()) {
    page.sections.push_back({.heading = "It did not build", .listing = error});
  }
  for (const PartGrade& graded : grade.parts) {
    if (graded.part->hidden || graded.tally->build_error) continue;
    page.sections.push_back({.heading = graded.part->name + ": " + out_of(graded.points, graded.part->points),
                             .listing = part_feedback(assignment, grade, graded)});
  }
  return page;
}

}  // namespace arena::referee::grading
