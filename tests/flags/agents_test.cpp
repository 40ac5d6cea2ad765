// The bundled agents and the starters, through the real program.
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

namespace arena::test {
namespace {

using nlohmann::json;

class FlagsAgents : public testing::Test {
 protected:
  json ask(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    const Finished finished = here.arena(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return json::parse(finished.out);
  }

  /// Each entrant's wins. Nobody may fault.
  std::map<std::string, int> wins(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"run", "flags"});
    const json run = ask(arguments);
    std::map<std::string, int> counts;
    for (const json& row : run["standings"]) {
      EXPECT_EQ(row["faults"], json::object()) << row;
      counts[row["agent"]] = row["wins"];
    }
    return counts;
  }

  /// An entrant's actions on the first instance.
  json actions(const std::string& folder, const std::string& agent) const {
    return ask({"replay", folder, agent, "9x9_15-1"})["actions"];
  }

  Workspace here;
};

TEST_F(FlagsAgents, TheChampionBeatsGreedyBeyondDoubtAndGreedyBeatsRandom) {
  // A fair coin wins 56 of 80 less than once in 4,000 tries.
  EXPECT_GE(wins({"champion", "greedy", "--on", "standard:40"})["champion"], 56);
  EXPECT_EQ(wins({"greedy", "random", "--on", "standard:5"})["random"], 0);
}

TEST_F(FlagsAgents, NoneFaultsOnTinyThinEmptyOrCrowdedBoards) {
  std::vector<std::string> arguments = {"champion", "greedy", "random"};
  for (const char* set : {"2x1/1:1", "1x30/7:2", "30x2/29:1", "20x20/1:1", "4x4/15:1", "9x9/55:1"}) {
    arguments.insert(arguments.end(), {"--on", set});
  }
  int matches = 0;
  for (const auto& [agent, count] : wins(arguments)) matches += count;
  EXPECT_EQ(matches, 3 * 2 * 7);
}

TEST_F(FlagsAgents, TheStartersMakeTheSameMovesInEveryLanguage) {
  const std::map<std::string, std::string> starters = {
      {"cpp", "cpp/agent.cpp"}, {"python", "python/agent.py"}, {"java", "java/MyAgent.java"}};
  std::map<std::string, json> played;
  for (const auto& [language, file] : starters) {
    ASSERT_EQ(here.arena({"new", "flags", "--lang", language, "--out", language}).status, 0);
    wins({"mine=" + file, "random", "--on", "9x9/15:1", "--out", language + "-run"});
    played[language] = actions(language + "-run", "mine");
  }
  EXPECT_GE(played["cpp"].size(), 8);
  EXPECT_EQ(played["python"], played["cpp"]);
  EXPECT_EQ(played["java"], played["cpp"]);
}

}  // namespace
}  // namespace arena::test
