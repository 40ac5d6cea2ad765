#include "tests/command_line/toy_run.hpp"

#include "referee/base/system/installation.hpp"
#include "referee/runs/store/database.hpp"

namespace arena::test {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

json timeless(const Finished& finished) {
  EXPECT_EQ(finished.status, 0) << finished.err;
  return json::parse(finished.out, [](int, json::parse_event_t event, const json& parsed) {
    return event != json::parse_event_t::key || parsed != "cpu_seconds";
  });
}

ToyRun::ToyRun() {
  std::filesystem::copy(referee::Installation::current().root / "test-bin/toy-guesser.so", here.path() / "guesser.so");
}

std::string ToyRun::program() { return referee::Installation::current().root / "test-bin/toy-arena"; }

Finished ToyRun::toy(const Words& arguments) const { return here.run(Words{program()} + arguments); }

json ToyRun::episodes(const std::string& folder) const {
  return timeless(toy({"leaderboard", folder, "--episodes", "--format", "json"}));
}

long ToyRun::stored_records(const std::string& folder) const {
  return referee::Database(here.path() / folder / "run.sqlite", false)
      .prepare("SELECT count(*) FROM records")
      .first_integer()
      .value();
}

void ToyRun::write_numbers(const std::vector<int>& numbers) const {
  for (const int number : numbers)
    here.write("numbers/" + std::to_string(number) + ".txt", "number " + std::to_string(number));
}

}  // namespace arena::test
