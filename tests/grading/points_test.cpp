#include <gmock/gmock.h>

#include "referee/apps/grading/grades/grades.hpp"
#include "referee/apps/grading/grades/points.hpp"
#include "tests/grading/examples.hpp"

namespace arena::referee::grading {
namespace {

Tally tally_with_mean(double mean) { return {.played = 10, .score_sum = 10 * mean}; }

double points_for(const std::string& game, const std::string& rule, const Tally& tally, std::size_t instances = 10) {
  return apply_rule(assignment_of(part_of(game) + rule).parts[0], tally, instances).points;
}

Lateness lateness(const std::string& policy, const Student& student) {
  return lateness_of(student, assignment_of(plain_part + "[late]\n" + policy).late);
}

TEST(Rules, SolvedInstancesAndMetricsEarnTheirShares) {
  EXPECT_EQ(points_for("maze", "rule = 'solved'", {.played = 3, .verdicts = {2, 1}}, 3), 6.67);
  EXPECT_EQ(
      points_for("maze", "rule = 'metrics'\nmetrics = {dfs = 2, bfs = 8}", {.played = 10, .metric_sums = {10, 5}}), 6);
}

TEST(Rules, MeanOnAThresholdEarnsIt) {
  const std::string rule = "rule = 'thresholds'\nthresholds = [{mean = 40, points = 10}, {mean = 60, points = 4}]";
  EXPECT_EQ(points_for("micromouse", rule, tally_with_mean(60.01)), 0);
  EXPECT_EQ(points_for("micromouse", rule, tally_with_mean(60)), 4);
  EXPECT_EQ(points_for("micromouse", rule, tally_with_mean(40 + 1e-13)), 10);
  EXPECT_EQ(
      points_for("minesweeper", "rule = 'thresholds'\nthresholds = [{mean = 0.3, points = 10}]", tally_with_mean(0.3)),
      10);
}

TEST(Rules, ScalesAreLinearAndCutOffAtBothEnds) {
  for (const auto& [mean, points] : {std::pair{200.0, 0.0}, {90.0, 0.0}, {52.5, 7.5}, {40.0, 10.0}, {1.0, 10.0}}) {
    Tally tally = tally_with_mean(mean);
    EXPECT_EQ(points_for("micromouse", "rule = 'linear'\nzero_at = 90\nfull_at = 40", tally), points);
    tally.weaker_sum = 900;
    tally.stronger_sum = 400;
    EXPECT_EQ(points_for("micromouse", "rule = 'between'\nweaker = 'a'\nstronger = 'b'", tally), points);
  }
}

TEST(Rules, InstancesThatWereNotPlayedEarnNothing) {
  EXPECT_EQ(points_for("micromouse", "rule = 'linear'\nzero_at = 90\nfull_at = 40", tally_with_mean(30), 40), 2.5);
  EXPECT_EQ(points_for("micromouse", "rule = 'linear'\nzero_at = 90\nfull_at = 40", {}), 0);
}

TEST(Lateness, EachDayBegunCostsItsShareUpToAll) {
  for (const auto& [seconds, share] : {std::pair<Moment, double>{0, 0},
                                       {1, 0.25},
                                       {seconds_a_day, 0.25},
                                       {seconds_a_day + 1, 0.5},
                                       {9 * seconds_a_day, 1}}) {
    EXPECT_EQ(
        lateness("per_day = 0.25\nflat = 0.1", {.submitted = 1000 + seconds, .marked_late = true, .due = 1000}).share,
        share);
  }
}

TEST(Lateness, MarkWithoutATimeCostsTheFlatShareUnlessExtended) {
  EXPECT_EQ(lateness("per_day = 0.25\nflat = 0.1", {.marked_late = true}).share, 0.1);
  EXPECT_EQ(lateness("per_day = 0.25", {.marked_late = true}).share, 0.25);
  EXPECT_FALSE(lateness("flat = 0.1", {.marked_late = true, .extended = true}).late);
}

TEST(Bonus, EqualsShareAPlaceAndAGroupTakesOne) {
  const Assignment assignment = assignment_of(part_of("micromouse") + "rule = 'linear'\nzero_at = 90\nfull_at = 50\n" +
                                              "[bonus]\npart = 'one'\npoints = [4, 3, 2, 1, 1]\n[late]\nflat = 0.5");
  const std::vector<Handin> handins{{"a"}, {"b"}, {"c"}, {"d"}};
  const PartResults results{
      10,
      {{"a", tally_with_mean(30)}, {"b", tally_with_mean(30)}, {"c", tally_with_mean(40)}, {"d", tally_with_mean(99)}}};
  const std::vector<Student> students{{.handin = &handins[0]},
                                      {.handin = &handins[0]},
                                      {.handin = &handins[1], .marked_late = true},
                                      {.handin = &handins[2]},
                                      {.handin = &handins[3]}};
  const std::vector<PartResults> parts{results};
  std::vector<double> totals;
  for (const Grade& grade : give_grades(assignment, students, parts, true)) totals.push_back(grade.total.value());
  EXPECT_THAT(totals, testing::ElementsAre(14, 14, 7, 12, 0));
}

TEST(Bonus, UnmatchedAndAmbiguousWorkTakesNoPlace) {
  const Assignment assignment = assignment_of(part_of("micromouse") + "rule = 'linear'\nzero_at = 90\nfull_at = 50\n" +
                                              "[bonus]\npart = 'one'\npoints = [4, 3]");
  const std::vector<Handin> handins{{"a"}, {"b"}, {"c"}};
  const std::vector<PartResults> parts{
      {10, {{"a", tally_with_mean(20)}, {"b", tally_with_mean(30)}, {"c", tally_with_mean(40)}}}};
  const std::vector<Student> students{{.match = Student::Match::unmatched, .handin = &handins[0]},
                                      {.match = Student::Match::ambiguous, .handin = &handins[1]},
                                      {.handin = &handins[2]}};
  EXPECT_THAT(give_grades(assignment, students, parts, true),
              testing::ElementsAre(testing::Field(&Grade::bonus, 0), testing::Field(&Grade::bonus, 0),
                                   testing::Field(&Grade::bonus, 4)));
}

TEST(Bonus, PlaceThatWithheldWorkCouldTakeIsWithheldToo) {
  const Assignment assignment = assignment_of(part_of("micromouse") + "rule = 'linear'\nzero_at = 90\nfull_at = 50\n" +
                                              "[bonus]\npoints = [4, 3]");
  const std::vector<Handin> handins{{"a"}, {"b"}, {"c"}, {"d"}};
  const std::vector<PartResults> parts{{10,
                                        {{"a", tally_with_mean(50)},
                                         {"b", tally_with_mean(70)},
                                         {"c", tally_with_mean(80)},
                                         {"d", {.referee_error = "disk full"}}}}};
  const auto students = mapped(handins, [](const Handin& handin) { return Student{.handin = &handin}; });
  EXPECT_THAT(mapped(give_grades(assignment, students, parts, true), &Grade::total),
              testing::ElementsAre(14, std::nullopt, 2.5, std::nullopt));
}

TEST(Grades, RefereeErrorInOneEpisodeWithholdsTheTotal) {
  const Assignment assignment = assignment_of(plain_part + part_of("maze", "two") + "rule = 'solved'");
  const Handin handin{"a"};
  const std::vector<Student> students{{.name = "a", .handin = &handin}};
  const std::vector<PartResults> results{{2, {{"a", {.played = 2, .verdicts = {2}}}}},
                                         {2, {{"a", {.played = 1, .verdicts = {1}, .referee_error = "disk full"}}}}};
  EXPECT_EQ(grades_csv(assignment, give_grades(assignment, students, results, false)),
            "student,one,two,total,status\na,10,,,withheld\n");
}

}  // namespace
}  // namespace arena::referee::grading
