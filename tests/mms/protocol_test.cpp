#include <gtest/gtest.h>

#include "tests/mms/simulator.hpp"

namespace arena::games::mms {
namespace {

TEST(MmsProtocol, OtherLinesAreLoggedAndGetNoReply) {
  Simulator mms;
  const std::string chatter =
      "Running...\n\nmoveForward 1 2\nturnLeft 2\ngetStat speed\ngetStat\nsetWall 0 0\nsetColor a 0 r\nMoveForward\n";
  EXPECT_EQ(mms.send(chatter + "mazeWidth\n"), "5");
  EXPECT_EQ(mms.log, chatter);
}

TEST(MmsProtocol, DrawingGetsNoReplyAndIsKept) {
  Simulator mms;
  EXPECT_EQ(mms.send("setWall 1 2 n\nclearWall 1 2 n\nsetColor 0 0 G\nclearColor 0 0\nclearAllColor\n"
                     "clearText 0 0\nclearAllText\nsetText 99 -1 a \xFF b\n"),
            "");
  const std::vector<std::string> actions = mms.playthrough({}).actions;
  ASSERT_EQ(actions.size(), 8U);
  EXPECT_EQ(mms.game().action_json(actions.back()), R"({"command":"COMMAND_SET_TEXT","x":99,"y":-1,"text":"a ? b"})");
  EXPECT_EQ(mms.log, "");
}

TEST(MmsProtocol, SpacingAndWindowsLineEndsAreFree) {
  EXPECT_EQ(Simulator().send("  moveForward   4 \r\nwallFront\r\n"), "ack true");
}

TEST(MmsProtocol, AnUnfinishedLineIsWaitedForUntilTheProgramExits) {
  Simulator mms;
  std::string_view output = "moveForward 1";
  EXPECT_FALSE(mms.protocol->take_action(output, false, mms.log));
  EXPECT_EQ(output, "moveForward 1");
  EXPECT_EQ(mms.send(output, true), "ack");
  EXPECT_TRUE(mms.episode->outcome());
}

TEST(MmsProtocol, AnEndlessLineIsNotHoardedAndItsTailIsNoCommand) {
  Simulator mms;
  const std::string dots(5000, '.');
  std::string_view output = dots;
  EXPECT_FALSE(mms.protocol->take_action(output, false, mms.log));
  EXPECT_EQ(output, "");
  EXPECT_EQ(mms.send("turnLeft\nmazeWidth\n"), "5");
}

TEST(MmsProtocol, SilenceCountsAsExitOnlyAfterAFinishedRun) {
  Simulator mms;
  EXPECT_FALSE(mms.protocol->patience());
  mms.send(to_centre);
  EXPECT_TRUE(mms.protocol->patience());
}

}  // namespace
}  // namespace arena::games::mms
