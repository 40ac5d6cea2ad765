#include <gtest/gtest.h>

#include <arena/mms.hpp>

#include "tests/mms/simulator.hpp"

namespace arena::mms {
namespace {

using games::mms::Simulator;

std::string bytes_of(const Command& command) {
  sdk::wire::Writer out;
  Protocol::write(command, {}, out);
  return out.bytes();
}

Senses senses_in(const Simulator& simulator) {
  Senses now;
  Protocol::observe(simulator.episode->observation(), now);
  return now;
}

TEST(MmsSdk, EachCommandHasTheBytesOfItsCommandLine) {
  const std::vector<std::pair<Command, std::string>> commands = {
      {move_forward(), "moveForward"},
      {move_forward_half(-3), "moveForwardHalf -3"},
      {turn_left(), "turnLeft"},
      {turn_right(), "turnRight"},
      {turn_left_45(), "turnLeft45"},
      {turn_right_45(), "turnRight45"},
      {ack_reset(), "ackReset"},
      {ask_wall(Side::front, 300), "wallFront 300"},
      {ask_wall(Side::back_right), "wallBackRight"},
      {ask_wall(Side::back_left), "wallBackLeft"},
      {ask_wall(Side::front_left), "wallFrontLeft"},
      {get_stat("score"), "getStat score"},
      {set_wall({1, 2}, 'n'), "setWall 1 2 n"},
      {clear_wall({1, 2}, 'w'), "clearWall 1 2 w"},
      {set_color({0, 3}, 'G'), "setColor 0 3 G"},
      {clear_color({3, 0}), "clearColor 3 0"},
      {clear_all_color(), "clearAllColor"},
      {set_text({4, 1}, "a b"), "setText 4 1 a b"},
      {clear_text({4, 1}), "clearText 4 1"},
      {clear_all_text(), "clearAllText"},
      {stop(), ""},
  };
  for (const auto& [command, line] : commands) {
    Simulator simulator;
    simulator.send(line, true);
    EXPECT_EQ(bytes_of(command), simulator.playthrough({}).actions.front()) << line;
  }
}

TEST(MmsSdk, TheBriefingGivesTheSizeLimitsAndGoals) {
  Briefing briefing;
  Protocol::read_briefing(Simulator("+-+-+-+\n|     |\n+ + + +\n|     |\n+-+-+-+\n").episode->briefing(), briefing);
  EXPECT_EQ(briefing.goals(), (std::vector<Cell>{{1, 0}, {1, 1}}));
  EXPECT_EQ(briefing.move_limit, 3072);
  EXPECT_EQ(briefing.query_limit, 512000);
}

TEST(MmsSdk, TheSensesFollowTheMouse) {
  Simulator simulator;
  simulator.send("moveForward 5\n");
  Senses now = senses_in(simulator);
  EXPECT_EQ(now.reply, Reply::crash);
  EXPECT_EQ(now.cell, (Cell{0, 4}));
  EXPECT_TRUE(now.wall_front && now.wall_left && !now.wall_right && !now.wall_back);

  simulator.send("turnRight\nmoveForward 2\nturnRight\nmoveForward 2\ngetStat score\n");
  now = senses_in(simulator);
  EXPECT_EQ(now.reply, Reply::number);
  EXPECT_EQ(now.number, 10.45);
  EXPECT_EQ(now.heading, Heading::south);
  EXPECT_EQ(now.finished_runs, 1);
}

}  // namespace
}  // namespace arena::mms
