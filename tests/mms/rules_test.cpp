#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "tests/mms/simulator.hpp"

namespace arena::games::mms {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(MmsRules, TheScoreIsTheBestRunPlusATenthOfEverything) {
  Simulator mms;
  EXPECT_EQ(mms.send(to_centre), "ack ack ack ack ack");
  mms.send("turnLeft\n");
  // The run has 2 turns and moves that count 3, 2 and 2.
  EXPECT_EQ(mms.exit(), (Outcome{Verdict::solved,
                                 10,
                                 {{"best_run_turns", 2},
                                  {"best_run_effective_distance", 7},
                                  {"total_turns", 3},
                                  {"total_effective_distance", 7},
                                  {"finished_runs", 1},
                                  {"crashes", 0}},
                                 ""}));
}

TEST(MmsRules, HalfUnitsCountHalfSteps) {
  Simulator mms(yard, {{"distance_unit", "half"}});
  mms.send(to_centre);
  EXPECT_EQ(mms.send("getStat total-distance\ngetStat total-effective-distance\ngetStat score\n"), "16 11 14.3");
}

TEST(MmsRules, OnlyACheaperRunBecomesTheBest) {
  Simulator mms;
  const std::string back =
      "turnLeft\nturnLeft\nmoveForward 2\nturnLeft\nmoveForward 2\nturnLeft\nmoveForward 4\n"
      "turnLeft\nturnLeft\n";
  const std::string slowly = repeated("moveForward\n", 4) + to_centre.substr(to_centre.find("turn"));
  const std::string ask = "getStat best-run-effective-distance\ngetStat current-run-effective-distance\n";
  for (const auto& [run, answer] : {std::pair{slowly, "8 8"}, {to_centre, "7 7"}, {slowly, "7 8"}}) {
    mms.send(run);
    EXPECT_EQ(mms.send(ask), answer);
    mms.send(back);
  }
  EXPECT_EQ(mms.exit().metric("finished_runs"), 3);
}

TEST(MmsRules, StatisticsAreUnsetUntilARunFinishes) {
  EXPECT_EQ(Simulator().send("getStat best-run-turns\ngetStat current-run-turns\ngetStat score\n"), "-1 0 2000");
}

TEST(MmsRules, WallQueriesLookAllRoundAndAsFarAsAsked) {
  Simulator mms;
  EXPECT_EQ(mms.send("mazeWidth\nmazeHeight\nwasReset\n"), "5 5 false");
  EXPECT_EQ(mms.send("wallFront\nwallRight\nwallBack\nwallLeft\n"), "false true true true");
  EXPECT_EQ(mms.send("wallFront 8\nwallFront 9\nwallFront 2000000000\nwallLeft 0\n"), "false true true true");
  EXPECT_EQ(mms.send("wallFrontRight\n"), "true") << "from the middle of a cell, a diagonal meets a post";
  mms.send("moveForwardHalf\n");
  EXPECT_EQ(mms.send("wallFrontRight\nwallFrontLeft\nwallBackRight\nwallRight\nwallBack\n"),
            "false true true true false");
}

TEST(MmsRules, ADiagonalJoinsTheMiddlesOfEdges) {
  Simulator mms;
  mms.send("moveForward\nturnRight\nmoveForwardHalf\nturnRight45\n");
  EXPECT_EQ(mms.send("wallFront 2\nwallFront 3\nmoveForwardHalf 2\n"), "false true ack");
  EXPECT_EQ(mms.send("turnLeft90\nwallFront 5\nwallFront 6\nmoveForward 2\n"), "ack false true ack");
  EXPECT_EQ(mms.send("getStat total-turns\ngetStat total-distance\n"), "3 4");
}

TEST(MmsRules, AMoveThatCannotBeginIsFree) {
  Simulator mms;
  EXPECT_EQ(mms.send("moveForward 0\nmoveForward -1\nmoveForward far\nturnRight\nmoveForward 3\n"),
            "crash crash crash ack crash");
  EXPECT_EQ(mms.send("getStat total-distance\n"), "0");
}

TEST(MmsRules, ALongerMoveStopsBeforeTheWallAndIsChargedInFull) {
  Simulator mms;
  EXPECT_EQ(mms.send("moveForward 10\ngetStat total-effective-distance\nwallFront\nwallBack 8\nwallBack 9\n"),
            "crash 6 true false true");
}

TEST(MmsRules, ARunFinishesOnlyWhereAMovementEnds) {
  Simulator mms("+-+\n| |\n+ +\n| |\n+ +\n| |\n+-+\n");
  EXPECT_EQ(mms.send("moveForward 2\ngetStat score\n"), "ack 2000");
  EXPECT_EQ(mms.send("turnLeft\nturnLeft\nmoveForward\ngetStat score\n"), "ack ack ack 5.5");
}

TEST(MmsRules, AResetGoesBackToTheStartAndAddsFifteenToTheNextRun) {
  Simulator mms;
  EXPECT_EQ(mms.send("moveForward\nturnRight\nackReset\n"), "ack ack ack");
  mms.send(to_centre);
  EXPECT_DOUBLE_EQ(mms.exit().score, (9 + 15) + 0.1 * (2 + 9 + 15));
}

TEST(MmsRules, TheScoreIsCappedAtWhatAFailureGets) {
  Simulator mms;
  mms.send("moveForward 2147483647\n" + to_centre.substr(to_centre.find("turn")));
  EXPECT_EQ(mms.exit().verdict, Verdict::solved);
  EXPECT_EQ(mms.exit().score, 2000);
}

TEST(MmsRules, ExitingBeforeTheCentreFails) {
  Simulator mms;
  mms.send("moveForward 9\n");
  EXPECT_EQ(mms.exit().verdict, Verdict::failed);
  EXPECT_EQ(mms.exit().score, 2000);
  EXPECT_THAT(mms.exit().detail, HasSubstr("on (0,4), and 1 move had crashed"));
}

TEST(MmsRules, AFinishedRunStandsWhateverFollowsAndCanBeRefereedAgain) {
  Simulator mms;
  const Fault fault{Verdict::time_limit, "it used too much time"};
  EXPECT_EQ(mms.episode->abandoned(fault).verdict, Verdict::time_limit);
  mms.send(to_centre);
  const Outcome outcome = mms.episode->abandoned(fault);
  EXPECT_EQ(outcome.verdict, Verdict::solved);
  EXPECT_EQ(outcome.score, 9.9);
  EXPECT_EQ(referee_again(mms.game(), mms.playthrough(outcome)), outcome);
  EXPECT_EQ(mms.episode->abandoned({Verdict::referee_error, ""}).verdict, Verdict::referee_error);

  mms.episode->apply("\xFF");
  EXPECT_EQ(mms.episode->outcome().value().score, 9.9);
}

TEST(MmsRules, AProgramThatNeverStopsMovingEndsAtTheMoveLimit) {
  Simulator mms;
  mms.send(to_centre + repeated("turnLeft\n", 4000));
  EXPECT_EQ(mms.episode->outcome().value().verdict, Verdict::solved);
  EXPECT_EQ(mms.episode->outcome()->metric("total_turns"), 3072 - 3);
}

TEST(MmsRules, AProgramThatOnlyWaitsForAResetIsEndedOnceItHasARun) {
  Simulator mms;
  mms.send(repeated("wasReset\n", 6000) + to_centre + repeated("wasReset\nwallFront\n", 10));
  EXPECT_FALSE(mms.episode->outcome());
  mms.send(repeated("wasReset\n", 5));
  EXPECT_EQ(mms.episode->outcome().value().score, 9.9);
}

TEST(MmsRules, AProgramThatOnlyLooksAroundIsEndedOnceItHasARun) {
  Simulator mms;
  mms.send(to_centre + repeated("wallFront\n", 5119) + "turnLeft\n" + repeated("wallFront\n", 5119));
  EXPECT_FALSE(mms.episode->outcome());
  mms.send("wallFront\n");
  EXPECT_EQ(mms.episode->outcome().value().verdict, Verdict::solved);
}

TEST(MmsRules, QueriesAndDrawingHaveALimitOfTheirOwn) {
  Simulator mms(yard, {{"move_limit", "2"}, {"query_limit", "10"}});
  mms.send(repeated("wallLeft\nsetText 0 0 a\nclearAllText\n", 3) + "turnLeft\n");
  EXPECT_FALSE(mms.episode->outcome());
  mms.send("mazeWidth\n");
  EXPECT_EQ(mms.episode->outcome().value().verdict, Verdict::step_limit);
  EXPECT_THROW(Simulator(yard, {{"move_limit", "0"}}), InputError);
}

TEST(MmsRules, TheFilesOwnStartAndGoalAreIgnored) {
  Simulator mms("+-+\n|S|\n+ +\n| |\n+ +\n|G|\n+-+\n");
  EXPECT_EQ(mms.send("moveForward\ngetStat score\n"), "ack 1.1");
  EXPECT_THROW(mms.game().generator("classic-anygoal"), InputError);
}

}  // namespace
}  // namespace arena::games::mms
