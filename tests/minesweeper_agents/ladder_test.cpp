#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

namespace arena::test {
namespace {

using nlohmann::json;

class Ladder : public testing::Test {
 protected:
  json ask(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--format", "json"});
    const Finished finished = workspace_.arena(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return json::parse(finished.out);
  }

  /// Gives the episodes.
  json play(std::vector<std::string> arguments, const std::string& folder = "run") {
    arguments.insert(arguments.begin(), {"run", "minesweeper", "--out", folder});
    ask(arguments);
    return ask({"leaderboard", folder, "--episodes"});
  }

  static std::map<std::string, int> wins_in(const json& episodes) {
    std::map<std::string, int> wins;
    for (const json& episode : episodes) {
      EXPECT_TRUE(episode["verdict"] == "solved" || episode["verdict"] == "failed") << episode;
      wins[episode["agent"]] += episode["verdict"] == "solved" ? 1 : 0;
    }
    return wins;
  }

 private:
  Workspace workspace_;
};

TEST_F(Ladder, KeepsItsOrder) {
  auto wins = wins_in(play({"random", "single-point", "limited-search", "probability", "champion", "--on", "expert:400",
                            "--reuse-process"}));
  EXPECT_EQ(wins["random"], 0);
  EXPECT_GT(wins["single-point"], wins["random"]);
  EXPECT_GT(wins["limited-search"], wins["single-point"]);
  // These two are too close for a short run to tell apart.
  EXPECT_GT(wins["probability"], wins["limited-search"]);
  EXPECT_GT(wins["champion"], wins["limited-search"]);
}

TEST_F(Ladder, ExactReasonersWinEveryBoardThatNeedsNoGuess) {
  auto wins = wins_in(play({"sat", "probability", "champion", "--on", "intermediate-noguess:20"}));
  EXPECT_EQ(wins, (std::map<std::string, int>{{"sat", 20}, {"probability", 20}, {"champion", 20}}));
}

TEST_F(Ladder, OnlyAGuessEverLoses) {
  int losses = 0;
  for (const json& episode : play({"limited-search", "sat", "probability", "champion", "--on", "12x12/30:10"})) {
    if (episode["verdict"] == "solved") continue;
    ++losses;
    const json replay = ask({"replay", "run", episode["agent"], episode["instance"]});
    EXPECT_EQ(replay["actions"].back().value("note", ""), "guess") << episode;
  }
  EXPECT_GT(losses, 8);
}

TEST_F(Ladder, OddBoardsCauseNoFault) {
  const json episodes = play({"--on", "1x1/0:1", "--on", "2x1/1:1", "--on", "1x40/9:3", "--on", "40x2/20:3", "--on",
                              "5x5/24:1", "--on", "6x6/30:3", "--on", "9x9/0:1", "--on", "100x100/1500:1"});
  EXPECT_EQ(wins_in(episodes).size(), 6);
}

TEST_F(Ladder, AGameDoesNotDependOnTheGamesBeforeIt) {
  const auto outcomes = [](json episodes) {
    for (json& episode : episodes) episode.erase("cpu_seconds");
    return episodes;
  };
  EXPECT_EQ(outcomes(play({"champion", "--on", "expert:30"}, "fresh")),
            outcomes(play({"champion", "--on", "expert:30", "--reuse-process", "--jobs", "1"}, "reused")));
}

}  // namespace
}  // namespace arena::test
