#include "referee/runs/store/database.hpp"
#include "tests/command_line/toy_run.hpp"

namespace arena::test {
namespace {

TEST_F(ToyRun, AGameThatTheRefereeDoesNotKnowIsRankedAndReplayed) {
  write_numbers({13, 25, 50, 75});
  const json result =
      timeless(toy(two_entrants + Words{"quitter=guesser.so", "--param", "quitter.method=throw", "--on", "numbers",
                                        "--set", "superstitious=yes", "--out", "out", "--format", "json"}));
  EXPECT_EQ(result["game"], "guess");
  EXPECT_EQ(result["instances"], 3);
  EXPECT_EQ(result["skipped"], json::parse(R"([{"instance": "13", "reason": "it is unlucky"}])"));
  const json& rows = result["standings"];
  EXPECT_EQ(rows[0]["agent"], "halve");
  EXPECT_DOUBLE_EQ(rows[0]["score"], (2 + 1 + 2) / 3.0);
  EXPECT_EQ(rows[1]["score"], 50);
  EXPECT_EQ(rows[2]["score"], 1000);
  EXPECT_EQ(rows[2]["faults"], json::parse(R"({"crashed": 3})"));

  std::filesystem::remove_all(here.path() / "numbers");
  std::filesystem::remove(here.path() / "guesser.so");
  EXPECT_EQ(timeless(toy({"leaderboard", "out", "--format", "json"})), result);
  EXPECT_EQ(timeless(toy({"replay", "out", "halve", "75", "--verify", "--format", "json"}))["actions"],
            json::parse(R"([{"guess": 50}, {"guess": 75}])"));
  EXPECT_EQ(toy({"replay", "out", "quitter", "75", "--verify"}).status, 0);
}

TEST_F(ToyRun, AFaultIsExplainedWithTheCommandThatShowsIt) {
  const Finished run = toy({"run", "guess", "guesser.so", "--param", "guesser.method=throw"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("I give up"));
  EXPECT_THAT(run.err, HasSubstr("arena replay runs/guess guesser numbers-1"));
}

TEST_F(ToyRun, VerifyCatchesAScoreThatWasChanged) {
  toy(two_entrants + Words{"--out", "out"});
  referee::Database(here.path() / "out/run.sqlite", false).execute("UPDATE records SET score = 0");
  const Finished replay = toy({"replay", "out", "count", "numbers-1", "--verify"});
  EXPECT_EQ(replay.status, 1);
  EXPECT_THAT(replay.err, HasSubstr("verification failed"));
}

TEST_F(ToyRun, EveryBadFileIsListedBeforeAnythingIsPlayed) {
  write_numbers({1, 2});
  for (const char* name : {"bad1.txt", "deeper/bad2.txt", "README.md", ".DS_Store"})
    here.write(std::string("numbers/") + name, "words");
  const Finished refused = toy(two_entrants + Words{"--on", "numbers", "--out", "out"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("numbers/bad1.txt:1: expected 'number N'"));
  EXPECT_THAT(refused.err, HasSubstr("numbers/deeper/bad2.txt:1: "));
  EXPECT_THAT(refused.err, HasSubstr("passed over numbers/.DS_Store, numbers/README.md"));
  EXPECT_FALSE(std::filesystem::exists(here.path() / "out"));

  const json result = timeless(toy(two_entrants + Words{"--on", "numbers", "--skip-bad", "--format", "json"}));
  EXPECT_EQ(result["instances"], 2);
  EXPECT_EQ(result["skipped"].size(), 2);
}

TEST_F(ToyRun, AnArchiveIsASetInNaturalOrder) {
  write_numbers({10, 9});
  here.run({"tar", "czf", "set.tgz", "numbers"});
  toy({"run", "guess", "guesser.so", "--on", "set.tgz", "--out", "out"});
  EXPECT_EQ(episodes("out")[0]["instance"], "9");
  EXPECT_EQ(episodes("out")[1]["instance"], "10");
}

TEST_F(ToyRun, ATomlFileSaysWhatTheFlagsSayWithPathsFromItsOwnFolder) {
  here.write(
      "cup/cup.toml",
      "\xEF\xBB\xBFgame = 'guess'\r\non = 'numbers:30'\r\nseed = 4\r\ncpu_limit = 2\r\nparam.count.method = 'count'\r\n"
      "[agents]\r\nhalve = '../guesser.so'\r\ncount = '../guesser.so'\r\n");
  EXPECT_EQ(toy({"run", "cup/cup.toml"}).status, 0);
  toy(two_entrants + Words{"--on", "numbers:30", "--seed", "4", "--out", "flags"});
  EXPECT_EQ(episodes("runs/cup"), episodes("flags"));
  EXPECT_EQ(timeless(toy({"run", "cup/cup.toml", "--on", "numbers:5", "--format", "json"}))["instances"], 5);
}

TEST_F(ToyRun, MistakesInATomlFileAreGivenWithTheirLines) {
  const auto complaint = [&](const std::string& text) {
    here.write("t.toml", text);
    const Finished run = toy({"run", "t.toml", "guesser.so"});
    EXPECT_EQ(run.status, 2) << text;
    return run.err;
  };
  EXPECT_EQ(complaint("game = 'guess'\nsead = 1\njbos = 2\n"),
            "error: t.toml:2: key 'sead' not found; did you mean 'seed'?\nerror: t.toml:3: key 'jbos' not found; did "
            "you mean 'jobs'?\n");
  EXPECT_THAT(complaint("\ngame = 'gues'\n"), HasSubstr("t.toml:2: game 'gues' not found; did you mean 'guess'?"));
  EXPECT_THAT(complaint("game = 'guess'\njobs = 0\n"), HasSubstr("t.toml:2: jobs must be a whole number from 1"));
  EXPECT_THAT(complaint("game = 'guess'\n[set]\nsuperstitios = 'yes'\n"),
              HasSubstr("t.toml:3: guess setting 'superstitios' not found"));
  EXPECT_THAT(complaint("game = 'guess'\non = ['nubmers:4']\n"),
              HasSubstr("t.toml:2: guess generator 'nubmers' not found; did you mean"));
  EXPECT_THAT(complaint("game = 'guess'\non = [\n"), HasSubstr("t.toml:2: "));
}

TEST_F(ToyRun, MistakesOnTheCommandLineSayWhatToDo) {
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"rnu"}, "did you mean 'run'?"},
      {{"run"}, "GAME is missing"},
      {{"run", "guess", "guesser.so", "--jbos", "2"}, "did you mean '--jobs'?"},
      {{"run", "guess", "guesser.so", "--jobs"}, "--jobs needs a value"},
      {{"run", "guess", "guesser.so", "--on", "numbers:0"}, "the count of numbers must be a whole number from 1"},
      {{"run", "guess", "guesser.so", "--on", "numbers"}, "needs a count"},
      {{"run", "guess", "guesser.so", "--shard", "0/2"}, "I from 1 to N"},
      {{"run", "guess", "guesser.so", "--param", "gueser.x=1"}, "did you mean 'guesser'?"},
      {{"run", "guess", "guesser.so", "guesser.so"}, "two entrants are called 'guesser'"},
      {{"leaderboard", "."}, "this is no run folder"},
  };
  for (const auto& [arguments, advice] : mistakes) {
    const Finished finished = toy(arguments);
    EXPECT_EQ(finished.status, 2) << advice;
    EXPECT_THAT(finished.err, HasSubstr(advice));
  }
}

TEST_F(ToyRun, HostileNamesStayTextInEveryFormat) {
  const std::string name = "=1+1,<b>|\x1b[2J";
  EXPECT_THAT(toy({"run", "guess", name + "=guesser.so", "--out", "out"}).out, HasSubstr("=1+1,<b>|\\x1b[2J"));
  EXPECT_THAT(toy({"leaderboard", "out", "--format", "csv"}).out, HasSubstr("\n1,\"'=1+1,<b>|\\x1b[2J\","));
  EXPECT_THAT(toy({"leaderboard", "out", "--episodes", "--format", "csv"}).out, HasSubstr("\n\"'=1+1,"));
  EXPECT_THAT(toy({"leaderboard", "out", "--format", "md"}).out, HasSubstr("| =1+1,&lt;b&gt;\\|"));
}

TEST_F(ToyRun, FilesOfOneStemAreToldApartByTheirFolders) {
  for (const char* student : {"a", "b"}) here.write(std::string(student) + "/agent.so", here.read("guesser.so"));
  const json rows = timeless(toy({"run", "guess", "a/agent.so", "b/agent.so", "--format", "json"}))["standings"];
  EXPECT_EQ(rows[0]["agent"], "a/agent");
  EXPECT_EQ(rows[1]["agent"], "b/agent");
  EXPECT_EQ(rows[1]["rank"], 1);
}

TEST_F(ToyRun, AHiddenSetComesFromItsSecretAndNoOther) {
  const Words hidden = two_entrants + Words{"--secret-file", "secret"};
  toy(hidden + Words{"--out", "first"});
  toy(hidden + Words{"--out", "second", "--seed", "9"});
  toy(two_entrants + Words{"--out", "public"});
  EXPECT_EQ(episodes("first"), episodes("second"));
  EXPECT_NE(episodes("first"), episodes("public"));
  EXPECT_EQ(std::filesystem::status(here.path() / "secret").permissions(), std::filesystem::perms(0600));
  EXPECT_THAT(here.read("first/run.sqlite"), Not(HasSubstr(here.read("secret").substr(0, 32))));

  for (const Words& other : {Words{"--secret-file", "other"}, Words{}}) {
    const Finished refused = toy(two_entrants + other + Words{"--out", "first"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("give the same --secret-file"));
  }
  here.write("weak", "hunter2");
  EXPECT_THAT(toy(two_entrants + Words{"--secret-file", "weak"}).err, HasSubstr("a secret needs 128 bits"));
}

}  // namespace
}  // namespace arena::test
