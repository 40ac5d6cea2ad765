// The real program on the real games.
#include "arena/core/text.hpp"
#include "tests/command_line/toy_run.hpp"

namespace arena::test {
namespace {

class EachGame : public testing::TestWithParam<std::pair<std::string, std::string>> {
 protected:
  const std::string& game = GetParam().first;
  const std::string& set = GetParam().second;
  Workspace here;
};

TEST_P(EachGame, RecordsDoNotDependOnJobs) {
  const auto episodes = [&](const std::string& jobs) {
    EXPECT_EQ(here.arena({"run", game, "--on", set, "--jobs", jobs, "--out", jobs}).status, 0);
    return timeless(here.arena({"leaderboard", jobs, "--episodes", "--format", "json"}));
  };
  const json one = episodes("1");
  EXPECT_GE(one.size(), 4);
  EXPECT_EQ(episodes("2"), one);
}

TEST_P(EachGame, TheStarterBuildsWithItsOwnBuildLineAndPlaysWithoutAFault) {
  const std::string advice = here.arena({"new", game, "--out", "my agent"}).out;
  ASSERT_EQ(here.run({"sh", "-c", advice.substr(advice.find("g++"))}).err, "");
  const json row =
      timeless(here.arena({"run", game, "my agent/agent.so", "--on", set, "--format", "json"}))["standings"][0];
  EXPECT_EQ(row["episodes"], 4);
  EXPECT_EQ(row["faults"], json::object());
  EXPECT_EQ(here.arena({"new", game, "--out", "my agent"}).status, 2) << "a student's work is never overwritten";
}

TEST_P(EachGame, GeneratedFilesAreReproducibleAndCanBeShownAndSolved) {
  for (const char* out : {"a", "b"})
    EXPECT_EQ(here.arena({"generate", game, set, "--seed", "3", "--out", out}).status, 0);
  EXPECT_EQ(here.run({"diff", "-r", "a", "b"}).status, 0);
  EXPECT_EQ(timeless(here.arena({"solve", game, "a", "--format", "json"})).size(), 4);
  const std::string file = here.read(std::filesystem::directory_iterator(here.path() / "a")->path());
  EXPECT_THAT(here.arena({"show", game, "-", "--format", "svg"}, file).out, testing::StartsWith("<svg"));
  EXPECT_THAT(here.arena({"show", game, "-"}, file).out, Not(HasSubstr("\x1b"))) << "a pipe gets no colour";
  EXPECT_EQ(here.arena({"generate", game, "a", "--out", "a"}).status, 2) << "originals are never overwritten";
}

INSTANTIATE_TEST_SUITE_P(Games, EachGame,
                         testing::Values(std::pair{"maze", "tri-20x10-multi:4"}, std::pair{"micromouse", "classic:4"},
                                         std::pair{"minesweeper", "intermediate:4"}, std::pair{"mms", "classic:4"}),
                         [](const auto& game) { return game.param.first; });

TEST(Program, AFileOfAnotherGameIsNamedAsSuch) {
  const Workspace here;
  here.write("board.txt", here.arena({"generate", "minesweeper", "beginner:1"}).out);
  EXPECT_THAT(here.arena({"run", "maze", "--on", "board.txt"}).err,
              HasSubstr("board.txt: this looks like a minesweeper file"));
}

TEST(Program, APersonStandsOnTheLeaderboardBesideTheAgents) {
  const Workspace here;
  here.write("two.txt", "2 0 1 0 1 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 -1\n");
  const Words run = {"run", "maze", "--on", "two.txt", "--out", "out", "--format", "json"};
  here.arena(run);
  EXPECT_EQ(here.arena({"play", "maze", "--out", "out", "--name", "me"}, "0 1\n1\n0\n").status, 0);
  const json rows = timeless(here.arena(run))["standings"];
  EXPECT_EQ(rows[0]["agent"], "reference");
  EXPECT_EQ(rows[1]["agent"], "me");
  EXPECT_DOUBLE_EQ(rows[1]["score"], 2 / 3.0);
}

TEST(Program, PlayingNeverSpoilsARun) {
  const Workspace here;
  for (const std::string game : {"micromouse", "mms"}) {
    const json before =
        timeless(here.arena({"run", game, "flood-fill", "--on", "4x4:2", "--out", game, "--format", "json"}));
    EXPECT_EQ(here.arena({"play", game, "--out", game}, "q").status, game == "mms" ? 2 : 0);
    EXPECT_THAT(here.arena({"play", game, "--out", game, "--on", "4x4:3"}).err, HasSubstr("choose another --out"));
    EXPECT_EQ(timeless(here.arena({"leaderboard", game, "--format", "json"})), before);
  }
}

TEST(Program, LikelySlipsAreNamed) {
  const Workspace here;
  here.write("maze.txt", here.arena({"generate", "micromouse", "4x4:1"}).out);
  here.write("flood-fill/Main.py", "print('moveForward')\n");
  here.write("flood-fill/venv/pyvenv.cfg", "");
  std::filesystem::create_symlink(here.path() / "maze.txt", here.path() / "flood-fill/venv/python");
  const auto complaint = [&](const Words& words) {
    return here.arena(Words{"run", "micromouse", "--on", "4x4:1"} + words).err;
  };
  EXPECT_THAT(complaint({"maze.txt"}), HasSubstr("this is an instance, not an agent"));
  EXPECT_THAT(complaint({"classic:2"}), HasSubstr("each set needs its own --on"));
  EXPECT_THAT(complaint({"flood-fill"}), HasSubstr("write ./flood-fill for your own"));
  EXPECT_THAT(complaint({"./flood-fill"}), HasSubstr("it does not import arena.micromouse"));
  EXPECT_THAT(complaint({"complete", "--param", "complete.intuiton=1"}),
              HasSubstr("the params are intuition, heuristic"));
  EXPECT_THAT(here.arena({"generate", "minesweeper", "beginner-noguess:3", "--format", "plain"}).err,
              HasSubstr("will not play the same"));
}

TEST(Program, EveryCommandHasHelpWithAnExample) {
  const Workspace here;
  const std::string help = here.arena({"--help"}).out;
  const std::size_t first = help.find("Commands:");
  int commands = 0;
  for (const std::string_view line : split(std::string_view(help).substr(first, help.find("Games:") - first), "\n")) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    const std::string command(split(line).at(0));
    const std::string own = here.arena({command, "--help"}).out;
    EXPECT_THAT(own.substr(own.find("Example")), HasSubstr("arena " + command));
    ++commands;
  }
  EXPECT_GE(commands, 10);
  EXPECT_THAT(here.arena({"--version"}).out, testing::MatchesRegex("arena [0-9.]+\n"));
}

TEST(Program, TheRefereeNamesNoGame) {
  // "flags" is also an ordinary word, so only its uses as a game's name count.
  const std::string names =
      R"(maze|micromouse|minesweeper|\bmms\b|(arena|games)(/|::|\.)flags\b|arena \w+ flags\b|== "flags")";
  EXPECT_EQ(Workspace().run({"grep", "-rilE", names, source_folder() / "referee"}).out, "");
}

TEST(ContestMazes, FloodFillSolvesAllThatHaveARouteInUnderForty) {
  if (!shared_data()) GTEST_SKIP() << "needs ../shared/data";
  const json result = timeless(Workspace().arena({"run", "micromouse", "flood-fill", "wall-follower", "--on",
                                                  *shared_data() / "micromouse/classic", "--format", "json"}));
  EXPECT_EQ(result["skipped"][0]["instance"], "001");
  EXPECT_EQ(result["standings"][0]["agent"], "flood-fill");
  EXPECT_EQ(result["standings"][0]["solved"], 174);
  EXPECT_LT(result["standings"][0]["score"], 40);
}

}  // namespace
}  // namespace arena::test
