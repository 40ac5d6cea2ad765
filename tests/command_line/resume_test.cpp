// Nothing is lost, and nothing is played twice.
#include <unistd.h>

#include <csignal>
#include <utility>

#include "arena/core/keyed_stream.hpp"
#include "referee/runs/store/checksums.hpp"
#include "referee/runs/store/database.hpp"
#include "tests/command_line/toy_run.hpp"

namespace arena::test {
namespace {

class Resume : public ToyRun {
 protected:
  /// A mark that survives only in a record that is not played again.
  void mark_records() const {
    referee::Database(here.path() / "out/run.sqlite", false)
        .execute(fmt::format("UPDATE records SET detail = 'old'; UPDATE records SET checksum = checksum({})",
                             referee::record_table.columns));
  }

  int played_anew(const Words& arguments) const {
    mark_records();
    EXPECT_EQ(toy(arguments + Words{"--out", "out"}).status, 0);
    const json all = episodes("out");
    return static_cast<int>(std::ranges::count_if(all, [](const json& episode) { return episode["detail"] != "old"; }));
  }

  /// None while the folder is still being made.
  long stored_so_far() const {
    const Finished listing = toy({"leaderboard", "out", "--episodes", "--format", "json"});
    return listing.status == 0 ? std::ssize(json::parse(listing.out)) : 0;
  }

  json clean_episodes(const Words& arguments) const {
    toy(arguments + Words{"--out", "clean"});
    return episodes("clean");
  }

  const Words pausing_entrants = two_entrants + Words{"--param", "halve.pause=100000"};
  /// Its pauses alone outlast the patience of `eventually`, so a signal always finds it at work.
  const Words endless_run =
      Words{program()} + pausing_entrants + Words{"--on", "numbers:3000", "--jobs", "2", "--out", "out"};
};

TEST_F(Resume, OnlyWhatIsMissingOrChangedIsPlayed) {
  write_numbers({1, 2, 3});
  const Words run = two_entrants + Words{"--on", "numbers"};
  toy(run + Words{"--out", "out"});
  EXPECT_EQ(played_anew(run), 0);
  EXPECT_EQ(played_anew(run + Words{"--on", "numbers:2"}), 2 * 2);
  EXPECT_EQ(played_anew(run + Words{"--param", "halve.pause=0"}), 3);
  EXPECT_EQ(played_anew(run + Words{"--set", "superstitious=yes"}), 2 * 3);
  EXPECT_EQ(played_anew(run + Words{"--cpu-limit", "3"}), 2 * 3);
  here.write("numbers/3.txt", "number 33");
  EXPECT_EQ(played_anew(run), 2);
  here.write("guesser.so", here.read("guesser.so") + "changed");
  EXPECT_EQ(played_anew(run), 2 * 3);
}

TEST_F(Resume, TheLeaderboardShowsTheCurrentEntrantsAndOlderRecordsStay) {
  toy(two_entrants + Words{"--out", "out"});
  const json result =
      timeless(toy({"run", "guess", "halve=guesser.so", "--on", "numbers:5", "--out", "out", "--format", "json"}));
  EXPECT_EQ(result["standings"].size(), 1);
  EXPECT_EQ(result["standings"][0]["episodes"], 5);
  EXPECT_EQ(stored_records("out"), 40);
  EXPECT_EQ(played_anew(two_entrants), 0);
}

TEST_F(Resume, TwentyKillsAtRandomMomentsEndInTheRecordsOfACleanRun) {
  KeyedStream random(hash_of({"kills"}));
  long stored = 0;
  for (int kill = 0; kill < 20; ++kill) {
    Process process(endless_run, here.path());
    // The early kills fall while the folder is being made, and the others once more records have been saved.
    if (kill >= 8) {
      ASSERT_TRUE(eventually([&] { return stored_so_far() > stored; }));
    }
    ::usleep(random.below(kill < 8 ? 10'000 << (kill / 2) : 30'000));
    const int signal = kill % 4 == 3 ? SIGINT : SIGKILL;
    process.signal(signal);
    EXPECT_EQ(process.wait().status, 128 + signal);
    EXPECT_NE(toy({"leaderboard", "out"}).status, 3);
    const long before = std::exchange(stored, stored_so_far());
    EXPECT_GE(stored, before);
  }
  // An instance has two records, so this set holds all that were played and as many again.
  const Words run = pausing_entrants + Words{"--on", "numbers:" + std::to_string(stored), "--jobs", "8"};
  EXPECT_EQ(toy(run + Words{"--out", "out"}).status, 0);
  EXPECT_EQ(episodes("out"), clean_episodes(run));
}

TEST_F(Resume, CtrlCKeepsWhatWasPlayedAndSaysSo) {
  Process process(endless_run, here.path());
  ASSERT_TRUE(eventually([&] { return stored_so_far() > 2; }));
  process.signal(SIGINT);
  const Finished stopped = process.wait();
  EXPECT_EQ(stopped.status, 128 + SIGINT);
  EXPECT_THAT(stopped.err, HasSubstr("the same command will go on"));
  EXPECT_THAT(toy({"leaderboard", "out"}).out, HasSubstr("still to be played"));
}

TEST_F(Resume, AFullDiskIsOurErrorAndLosesNothing) {
  const Words run = two_entrants + Words{"--on", "numbers:1000", "--reuse-process"};
  const Finished full =
      here.run(Words{"bash", "-c", R"(ulimit -f 300; exec "$@")", "-", program()} + run + Words{"--out", "out"});
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("make room"));
  EXPECT_EQ(toy(run + Words{"--out", "out"}).status, 0);
  EXPECT_EQ(episodes("out"), clean_episodes(run));
}

TEST_F(Resume, TwoRunsOnOneFolderTakeTurns) {
  const Words run = two_entrants + Words{"--param", "halve.pause=5000", "--on", "numbers:100"};
  Process first(Words{program()} + run + Words{"--out", "out"}, here.path());
  Process second(Words{program()} + run + Words{"--out", "out"}, here.path());
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(second.wait().status, 0);
  EXPECT_EQ(episodes("out"), clean_episodes(run));
}

}  // namespace
}  // namespace arena::test
