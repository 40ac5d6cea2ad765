#include "tests/command_line/toy_run.hpp"

namespace arena::test {
namespace {

class Shards : public ToyRun {
 protected:
  Finished shard(int index, const Words& more = {}) const {
    return toy(run + more + Words{"--shard", std::to_string(index) + "/3", "--out", "shard" + std::to_string(index)});
  }

  const Words run = two_entrants + Words{"--on", "numbers:200", "--set", "superstitious=yes"};
};

TEST_F(Shards, MergedInAnyOrderAndWithRepeatsTheyEqualOneRun) {
  for (const int index : {1, 2, 3}) shard(index);
  const json whole = timeless(toy(run + Words{"--out", "whole", "--format", "json"}));
  ASSERT_FALSE(whole["skipped"].empty());
  EXPECT_EQ(stored_records("shard1") + stored_records("shard2") + stored_records("shard3"), stored_records("whole"));
  EXPECT_EQ(timeless(toy({"merge", "shard3", "shard1", "shard2", "shard1", "--out", "merged", "--format", "json"})),
            whole);
  EXPECT_EQ(episodes("merged"), episodes("whole"));
  EXPECT_EQ(toy({"replay", "merged", "count", "numbers-2", "--verify"}).status, 0);
}

TEST_F(Shards, AMissingOneIsNamedAndCanBeAddedLater) {
  shard(1);
  shard(3);
  const Finished partial = toy({"merge", "shard1", "shard3", "--out", "merged"});
  EXPECT_EQ(partial.status, 1);
  EXPECT_THAT(partial.err, HasSubstr("missing or unfinished: shard 2/3."));
  shard(2);
  EXPECT_EQ(toy({"merge", "shard2", "--out", "merged"}).status, 0);
}

TEST_F(Shards, OneOfAnotherTournamentIsRefusedBeforeAnythingIsWritten) {
  shard(1);
  const std::vector<std::pair<Words, std::string>> changes = {{{"--seed", "1"}, "instances or seed"},
                                                              {{"--cpu-limit", "1"}, "settings or limits"},
                                                              {{"--param", "halve.pause=0"}, "entrants"},
                                                              {{"--secret-file", "secret"}, "secret"}};
  for (const auto& [change, reason] : changes) {
    shard(2, change);
    const Finished refused = toy({"merge", "shard1", "shard2", "--out", "merged"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("another tournament than shard1: its " + reason));
  }
  EXPECT_FALSE(std::filesystem::exists(here.path() / "merged"));
}

}  // namespace
}  // namespace arena::test
