#include <fmt/core.h>

#include <algorithm>

#include "arena/core/json.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/formats.hpp"

namespace arena::referee::grading {
namespace {

constexpr int grades_version = 1;

std::string as_file(const Json& json) { return dumped(json, 2) + "\n"; }

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json extras_json(const Grade& grade) {
  Json extras = Json::array();
  for (const auto& [label, points, out_of, reason] : grade.extras)
    extras.push_back({{"label", label}, {"points", points}, {"out_of", or_null(out_of)}, {"reason", reason}});
  return extras;
}

Json student_json(const Grade& grade) {
  const Student& student = *grade.student;
  Json parts = Json::object();
  for (const PartGrade& graded : grade.parts) parts[graded.part->name] = or_null(graded.points);
  return {{"student", student.name},
          {"entrant", student.handin != nullptr ? Json(student.handin->name) : Json()},
          {"parts", parts},
          {"bonus", grade.bonus},
          {"late_penalty", grade.late_penalty},
          {"total", or_null(grade.total)},
          {"status", grade.status()},
          {"extras", extras_json(grade)},
          {"slip_days", grade.lateness.slip_days},
          {"remarks", grade.remarks}};
}

/// A mean over fewer instances, or of an agent that did not build, does not compare with the others.
bool is_ranked(const PartGrade& graded) { return graded.points && !graded.incomplete && !graded.tally->build_error; }

std::string overall_feedback(const Grade& grade) {
  const std::string error = build_feedback(grade);
  return std::string(trim(general_feedback(grade) + (error.empty() ? "" : "\n\nIt did not build:\n" + error)));
}

}  // namespace

std::string grades_json(const Assignment& assignment, const std::vector<Grade>& grades) {
  Json parts = Json::array();
  for (const Part& part : assignment.parts) {
    parts.push_back(
        {{"name", part.name}, {"game", part.game->info().id}, {"points", part.points}, {"hidden", part.hidden}});
  }
  Json marked = Json::array();
  for (const MarkedPart& part : assignment.marked) marked.push_back({{"name", part.name}, {"points", part.points}});
  Json students = Json::array();
  for (const Grade& grade : grades) students.push_back(student_json(grade));
  return as_file({{"version", grades_version},
                  {"title", assignment.title},
                  {"points", assignment.points()},
                  {"parts", parts},
                  {"students", students},
                  {"marked", marked}});
}

std::string gradescope_result(const Assignment& assignment, const Grade& grade) {
  Json result = {{"output", overall_feedback(grade)},
                 {"output_format", "text"},
                 {"test_output_format", "text"},
                 {"stdout_visibility", "hidden"}};
  if (!grade.total) return as_file(result);
  // Gradescope keeps the total from students for as long as any test is hidden from them.
  result["score"] = *grade.total;
  result["leaderboard"] = Json::array();
  for (std::size_t number = 1; const PartGrade& graded : grade.parts) {
    const Part& part = *graded.part;
    result["tests"].push_back({{"name", part.name},
                               {"number", std::to_string(number++)},
                               {"score", *graded.points},
                               {"max_score", part.points},
                               {"status", *graded.points >= rounded(part.points) ? "passed" : "failed"},
                               {"output", part_feedback(assignment, grade, graded)},
                               {"visibility", part.hidden ? "after_published" : "visible"}});
    if (part.hidden || !is_ranked(graded)) continue;
    result["leaderboard"].push_back({{"name", part.name},
                                     {"value", graded.tally->mean()},
                                     {"order", is_better(*part.game, 1, 0) ? "desc" : "asc"}});
  }
  return as_file(result);
}

std::string autolab_result(const Assignment& assignment, const Grade& grade) {
  const std::string feedback = page_text(feedback_page(assignment, grade));
  // Autolab takes the last line for the scores, so that line must never be one that the agent printed.
  if (!grade.total) return feedback + "\nNo scores were given.\n";
  Json scores = Json::object();
  Json scoreboard = Json::array({grade.earned()});
  for (const PartGrade& graded : grade.parts) {
    scores[graded.part->name] = *graded.points;
    if (!graded.part->hidden) scoreboard.push_back(is_ranked(graded) ? Json(graded.tally->mean()) : Json("-"));
  }
  return feedback + "\n" + dumped({{"scores", scores}, {"scoreboard", scoreboard}}) + "\n";
}

std::string prairielearn_result(const Assignment& assignment, const Grade& grade) {
  const auto unbuilt = [](const PartGrade& graded) { return graded.tally->build_error.has_value(); };
  if (!grade.total || std::ranges::all_of(grade.parts, unbuilt)) {
    return as_file(
        {{"gradable", false},
         {"format_errors", Json::array({grade.total ? "Your submission did not build." : "The grader failed."})},
         {"output", overall_feedback(grade)}});
  }
  Json tests = Json::array();
  for (const PartGrade& graded : grade.parts) {
    tests.push_back({{"name", graded.part->name},
                     {"points", *graded.points},
                     {"max_points", graded.part->points},
                     {"output", part_feedback(assignment, grade, graded)}});
  }
  return as_file(
      {{"gradable", true},
       {"score", assignment.points() > 0 ? std::min(1.0, *grade.total / assignment.points()) : 0.0},
       {"message", fmt::format("{} of {} points", points_text(*grade.total), points_text(assignment.points()))},
       {"output", overall_feedback(grade)},
       {"tests", tests}});
}

}  // namespace arena::referee::grading
