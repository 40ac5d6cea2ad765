#include "referee/apps/grading/similarity/agreement.hpp"

#include <gtest/gtest.h>

#include "arena/core/mapped.hpp"

namespace arena::referee::grading {
namespace {

/// Everybody has the textbook's marks, those of a clique of six, and their own. The last is a copy of the first.
std::vector<Likeness> ranked_class(std::size_t students) {
  std::vector<Player> players(students);
  for (std::size_t i = 0; i < students; ++i) players[i].team = i;
  Agreement agreement(players);
  for (int instance = 0; instance < 48; ++instance) {
    std::vector<Trace> traces(students);
    std::vector<const Trace*> played;
    for (std::size_t i = 0; i < students; ++i) {
      const std::size_t author = i % (students - 1);
      for (Mark mark = 0; mark < 10; ++mark) {
        traces[i].marks.insert(traces[i].marks.end(),
                               {mark, 1'000'000 + author / 6 * 10 + mark, 10 + author * 10 + mark});
      }
      traces[i].whole = 1 + author;
      played.push_back(&traces[i]);
    }
    agreement.add(played);
  }
  return agreement.ranked(0.1);
}

TEST(Agreement, OneCopyLeadsAClassOf300) {
  const std::vector<Likeness> pairs = ranked_class(300);
  EXPECT_EQ(pairs.at(0).second, 299U);
  EXPECT_TRUE(pairs.at(0).is_exact());
}

TEST(Agreement, OneCopyLeadsAClassOf3000WhosePairsGrowOnlyWithIt) {
  const std::vector<Likeness> pairs = ranked_class(3000);
  EXPECT_EQ(pairs.at(0).second, 2999U);
  EXPECT_GT(pairs.at(0).similarity, 0.9);
  EXPECT_LT(pairs.at(1).similarity, 0.5);
  EXPECT_LT(pairs.size(), 3 * 3000U);
}

TEST(Agreement, TwoWhoAgreeThroughoutLeadThoughOthersShareEachOfTheirEpisodes) {
  std::vector<Player> players(100);
  for (std::size_t i = 0; i < players.size(); ++i) players[i].team = i;
  Agreement agreement(players);
  for (std::size_t instance = 0; instance < 12; ++instance) {
    std::vector<Mark> play(players.size(), 1);
    // Each time with three others. Players 2 and 3 play like nobody else, but alike only three times in four.
    for (const std::size_t i : {0UL, 1UL, 10 + instance, 30 + instance, 50 + instance}) play[i] = 2;
    play[2] = 3;
    play[3] = instance % 4 == 0 ? 4 : 3;
    const std::vector<Trace> traces = mapped(play, [](Mark mark) { return Trace{{mark}, mark}; });
    agreement.add(mapped(traces, [](const Trace& trace) { return &trace; }));
  }
  const std::vector<Likeness> pairs = agreement.ranked(0.1);
  EXPECT_EQ(pairs.at(0).second, 1U);
  EXPECT_GT(pairs.at(0).similarity, 0.5);
  EXPECT_EQ(pairs.at(1).second, 3U);
}

}  // namespace
}  // namespace arena::referee::grading
