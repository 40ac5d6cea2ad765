#include <gmock/gmock.h>

#include "arena/core/text.hpp"
#include "tests/mms/simulator.hpp"
#include "tests/support/workspace.hpp"

namespace arena::games::mms {
namespace {

using testing::HasSubstr;

std::size_t occurrences(const std::string& text, std::string_view word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
  return count;
}

TEST(MmsAgents, TheExampleAndTheStarterSolveMazesOfEveryShape) {
  const test::Workspace user;
  ASSERT_EQ(user.arena({"new", "mms", "--out", "."}).status, 0);
  const test::Finished run = user.arena({"run", "mms", "flood-fill", "agent.cpp", "--on", "classic:3", "--on", "7x4:2",
                                         "--on", "1x5:1", "--on", "6x1:1", "--out", "run"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string episodes = user.arena({"leaderboard", "run", "--episodes", "--format", "csv"}).out;
  EXPECT_EQ(occurrences(episodes, ",solved,"), 14U) << episodes;
}

TEST(MmsAgents, AProgramThatSpinsAfterItsRunKeepsItsScore) {
  const test::Workspace user;
  user.write("yard.txt", yard);
  user.write("spin.c", "#include <stdio.h>\nint main(void) {\n  puts(\"" +
                           join({"moveForward 4", "turnRight", "moveForward 2", "turnRight", "moveForward 2"}, "\\n") +
                           "\");\n  fflush(stdout);\n  for (volatile int spin = 1; spin;) {}\n}\n");
  const test::Finished run = user.arena({"run", "mms", "spin.c", "--on", "yard.txt", "--out", "run"});
  ASSERT_EQ(run.status, 0) << run.err;
  const test::Finished replay = user.arena({"replay", "run", "spin", "yard", "--verify"});
  EXPECT_EQ(replay.status, 0) << replay.err;
  EXPECT_THAT(replay.out, HasSubstr("solved, score 9.9"));
}

}  // namespace
}  // namespace arena::games::mms
