#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/base/system/files.hpp"
#include "referee/results/standings/standings.hpp"
#include "referee/runs/tournament/instance_files.hpp"
#include "tests/toy/toy_game.hpp"

namespace arena::referee {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double referee_failed = -1;

class StandingsOfRecords : public testing::Test {
 protected:
  /// Each entrant's scores, instance by instance.
  Standings standings_of(const std::vector<std::pair<std::string, std::vector<double>>>& scores) {
    Store store(folder.path(), Store::Access::write);
    std::vector<StoredEntrant> entrants;
    entrants.reserve(scores.size());
    for (const auto& entry : scores) entrants.push_back({.name = entry.first});
    const Lineup lineup{scores[0].second.size(),
                        [](std::size_t position) { return Lineup::Entry{std::to_string(position), ""}; }};
    store.begin({.conditions = {.game = "guess"}}, lineup, entrants);
    Batch batch;
    for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) {
      for (const Slot& slot : store.slots()) {
        const double score = scores[entrant].second[slot.position];
        const Verdict verdict = score == referee_failed ? Verdict::referee_error : Verdict::solved;
        batch.records.push_back({entrants[entrant].id, slot.instance_id, {{verdict, score}}});
      }
    }
    store.save(batch);
    return compute_standings(*test::make_toy_game(), store, entrants);
  }

  TemporaryFolder folder;
};

TEST_F(StandingsOfRecords, EqualMeansShareARankEvenWhenTheirBitsDiffer) {
  std::vector<std::string> places;
  for (const Standing& row : standings_of({{"d", {9, 9}}, {"c", {0.1, 0.2}}, {"b", {0.3, 0}}, {"a", {0, 0}}}).rows) {
    places.push_back(std::to_string(row.rank) + row.entrant.name);
  }
  EXPECT_THAT(places, ElementsAre("1a", "2b", "2c", "4d"));
}

TEST_F(StandingsOfRecords, ASmallSteadyLeadSeparatesAndALargeErraticOneDoesNot) {
  const Standings standings =
      standings_of({{"steady", {10, 50, 90, 130}}, {"just behind", {11, 51, 91, 132}}, {"erratic", {300, 1, 1, 100}}});
  EXPECT_GT(standings.rows[0].ci95.high, standings.rows[1].ci95.low);
  EXPECT_FALSE(standings.rows[0].close_to_next);
  EXPECT_TRUE(standings.rows[1].close_to_next);
  EXPECT_FALSE(standings.rows[2].close_to_next);
}

TEST_F(StandingsOfRecords, ARefereeErrorIsNeverAScore) {
  const Standings standings = standings_of({{"none", {referee_failed, referee_failed}}, {"half", {6, referee_failed}}});
  EXPECT_EQ(standings.rows[0].score, 6);
  EXPECT_EQ(standings.rows[0].episodes, 1);
  EXPECT_EQ(standings.rows[1].score, std::nullopt);
}

TEST(Store, ANewerSchemaIsRefusedAndLeftAlone) {
  const TemporaryFolder folder;
  {
    const Store store(folder.path(), Store::Access::write);
  }
  Database(folder.path() / "run.sqlite", false).execute("PRAGMA user_version = 999");
  const std::string before = read_file(folder.path() / "run.sqlite");
  for (const auto access : {Store::Access::read, Store::Access::write}) {
    EXPECT_THAT([&] { Store(folder.path(), access); },
                testing::ThrowsMessage<InputError>(HasSubstr("a newer Arena wrote this run")));
  }
  EXPECT_EQ(read_file(folder.path() / "run.sqlite"), before);
}

TEST(Store, AFileThatIsNoDatabaseIsBadInput) {
  const TemporaryFolder folder;
  write_file(folder.path() / "run.sqlite", std::string(5000, 'x'));
  EXPECT_THROW(Store(folder.path(), Store::Access::read), InputError);
}

TEST(ActionLog, GivesBackWhatWasAppendedCompressedOrNot) {
  for (const std::size_t count : {3, 3000}) {
    std::vector<std::string> actions(count, std::string("a\0b", 3));
    actions[1] = "";
    ActionLog log;
    for (const std::string& action : actions) log.append(action);
    log.compress();
    EXPECT_LT(log.stored().size(), 200);
    EXPECT_EQ(ActionLog(log.stored()).actions(), actions);
  }
}

TEST(UniqueNames, AStemGetsOnlyAsMuchOfItsPathAsItNeeds) {
  EXPECT_THAT(unique_names({"/m/2019/final.txt", "/m/2020/final.txt", "/m/2020/heat.txt", "/m/x.num", "/m/x.maz"}),
              ElementsAre("2019/final", "2020/final", "heat", "x.num", "x.maz"));
}

}  // namespace
}  // namespace arena::referee
