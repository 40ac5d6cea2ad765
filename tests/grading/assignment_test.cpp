#include <gmock/gmock.h>

#include "tests/grading/examples.hpp"

namespace arena::referee::grading {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusal_of(const std::string& toml) {
  try {
    assignment_of(toml);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(AssignmentFile, PartsInheritFromTheTopAndMayOverrideIt) {
  const Assignment assignment = assignment_of(
      "game = 'micromouse'\ncpu_limit = 2\nseed = 7\nset = { goal = 'hidden' }\n"
      "[[part]]\nname = 'a'\non = 'x'\npoints = 1\nrule = 'solved'\n"
      "[[part]]\nname = 'b'\non = 'x'\npoints = 2\nrule = 'solved'\ncpu_limit = 4\nhidden = true\n");
  EXPECT_EQ(assignment.title, "lab");
  EXPECT_EQ(assignment.points(), 3);
  EXPECT_EQ(assignment.parts[0].limits.cpu_seconds, 2);
  EXPECT_EQ(assignment.parts[1].limits.cpu_seconds, 4);
  EXPECT_EQ(assignment.parts[1].seed, 7);
  EXPECT_EQ(assignment.parts[1].settings.at("goal"), "hidden");
}

TEST(AssignmentFile, EachPartsMistakeIsListedWithItsLine) {
  EXPECT_THAT(
      refusal_of(part_of("maze") + "rule = 'sovled'\n" + part_of("maez", "two") + "rule = 'solved'\n"),
      AllOf(HasSubstr("lab.toml:6: rule 'sovled' not found; did you mean 'solved'?"), HasSubstr("lab.toml:9: ")));
}

TEST(AssignmentFile, RuleThatCannotMeanWhatItSaysIsRefused) {
  const std::string mouse = part_of("micromouse");
  EXPECT_THAT(refusal_of(mouse), HasSubstr("needs a rule"));
  EXPECT_THAT(refusal_of(mouse + "rule = 'linear'\nzero_at = 40\nfull_at = 90"), HasSubstr("lower scores are better"));
  EXPECT_THAT(refusal_of(mouse + "rule = 'solved'\nfull_at = 90"), HasSubstr("belongs to the rule 'linear'"));
  EXPECT_THAT(refusal_of(mouse + "rule = 'thresholds'\nthresholds = [{mean = 9, points = 5}]"),
              HasSubstr("all the points"));
  EXPECT_THAT(
      refusal_of(mouse + "rule = 'thresholds'\nthresholds = [{mean = 9, points = 5}, {mean = 20, points = 10}]"),
      HasSubstr("more points must need a better mean"));
  EXPECT_THAT(refusal_of(part_of("minesweeper") + "rule = 'linear'\nzero_at = 0\nfull_at = 40"),
              HasSubstr(":8: full_at"));
  EXPECT_THAT(refusal_of(part_of("maze") + "rule = 'metrics'\nmetrics = {dfs = 3, bfs = 3}"), HasSubstr("add up to 6"));
  EXPECT_THAT(refusal_of(part_of("maze") + "rule = 'metrics'\nmetrics = ['colouring']"), HasSubstr("'coloring'?"));
}

TEST(AssignmentFile, PartNamesAreFitForFoldersAndColumns) {
  for (const char* name : {"../x", "=cmd()", "", "total", "a: b"}) {
    EXPECT_THAT(refusal_of(part_of("maze", name) + "rule = 'solved'"), HasSubstr("lab.toml:2: ")) << name;
  }
  EXPECT_THAT(refusal_of(plain_part + plain_part), HasSubstr("two parts are named 'one'"));
  EXPECT_EQ(refusal_of(part_of("maze", "Kürzeste Wege") + "rule = 'solved'"), "accepted");
}

TEST(AssignmentFile, DueDateNeedsAZoneAndFollowsItsSummerTime) {
  const auto due = [](const std::string& lines) { return assignment_of(plain_part + "[late]\n" + lines).late.due; };
  const Moment july_first_2027 = 1'814'400'000;
  EXPECT_EQ(due("due = 2027-07-01T00:00:00Z"), july_first_2027);
  EXPECT_EQ(due("due = 2027-07-01T05:30:00+05:30"), july_first_2027);
  EXPECT_EQ(due("due = 2027-06-30T20:00:00\ntime_zone = 'America/New_York'"), july_first_2027);
  EXPECT_EQ(due("due = 2027-06-30\ntime_zone = 'UTC'"), july_first_2027 - 1);
  EXPECT_EQ(parse_moment("Thursday, 1 July 2027, 2:00 AM", "Europe/Berlin"), july_first_2027);
  EXPECT_EQ(parse_moment("2027-06-30 17:00:00.123456000 -07:00", ""), july_first_2027);
  EXPECT_THAT(refusal_of(plain_part + "[late]\ndue = 2027-06-30T20:00:00"), HasSubstr(":8: this time needs an offset"));
  EXPECT_THAT(refusal_of(plain_part + "[late]\ntime_zone = 'Mars/Olympus'"), HasSubstr("not a time zone"));
  EXPECT_THAT(refusal_of(plain_part + "[late]\nper_day = 10"), HasSubstr(":8: per_day"));
}

TEST(AssignmentFile, WrittenFormReadsBackTheSame) {
  const Assignment first = assignment_of(
      "title = 'A \"lab\" \\'\n" + part_of("maze") + "rule = 'metrics'\nmetrics = ['dfs', 'bfs', 'coloring']\n" +
      part_of("micromouse", "two") + "rule = 'thresholds'\nthresholds = [{mean = 9.1, points = 10}]\nfile = 'm.py'\n" +
      "set = {goal = 'hidden'}\n[late]\ndue = 2027-03-01\ntime_zone = 'Asia/Tokyo'\nper_day = 0.1\n" +
      "[extensions]\n'a@example.edu' = 2\n007 = 2027-03-09\n");
  const Assignment second = assignment_of(assignment_toml(first));
  EXPECT_EQ(second.title, first.title);
  EXPECT_EQ(second.parts[0].rule.metrics[2].points, 10.0 / 3);
  EXPECT_EQ(second.parts[1].rule.thresholds[0].mean, 9.1);
  EXPECT_EQ(second.parts[1].settings, first.parts[1].settings);
  EXPECT_EQ(second.parts[1].limits, first.parts[1].limits);
  EXPECT_EQ(second.parts[1].file, "m.py");
  EXPECT_EQ(second.late.due, first.late.due);
  EXPECT_EQ(second.late.extensions[0].days, 2);
  EXPECT_EQ(second.late.extensions[1].student.text, "007");
  EXPECT_EQ(second.late.extensions[1].due, *first.late.due + 8 * seconds_a_day);
}

}  // namespace
}  // namespace arena::referee::grading
