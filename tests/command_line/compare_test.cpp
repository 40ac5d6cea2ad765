#include "tests/command_line/toy_run.hpp"

namespace arena::test {
namespace {

using Compare = ToyRun;

TEST_F(Compare, StopsEarlyOnAClearDifferenceWhateverTheJobs) {
  const Words compare = {"compare",  "guess", "count=guesser.so", "halve=guesser.so", "--param", "count.method=count",
                         "--format", "json"};
  const json result = timeless(toy(compare + Words{"--jobs", "1", "--out", "one"}));
  EXPECT_EQ(result["better"], "halve");
  EXPECT_LT(result["instances"], 100);
  // Counting takes 50.5 guesses on average, and halving 5.8.
  EXPECT_LT(result["interval"][0], 44.7);
  EXPECT_GT(result["interval"][1], 44.7);
  EXPECT_EQ(timeless(toy(compare + Words{"--jobs", "3", "--out", "three"})), result);

  const json& widest = result["largest_differences"][0];
  EXPECT_EQ(timeless(toy({"replay", "one", "count", widest["instance"], "--format", "json"}))["score"],
            widest["scores"][0]);
}

TEST_F(Compare, AnAgentAgainstItselfUsesTheBudgetAndDecidesNothing) {
  const json result =
      timeless(toy({"compare", "guess", "guesser.so", "guesser.so", "--budget", "70", "--format", "json"}));
  EXPECT_EQ(result["instances"], 70);
  EXPECT_EQ(result["better"], nullptr);
  EXPECT_EQ(result["difference"], 0);
}

}  // namespace
}  // namespace arena::test
