// Compares variants of the guessing agents on the same boards, with no referee: see docs/minesweeper-agents.md.
#include <fmt/core.h>

#include <fstream>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/generators/generators.hpp"
#include "tests/minesweeper_agents/comparison/totals.hpp"
#include "tests/minesweeper_agents/in_parallel.hpp"

namespace arena::strategy {
namespace {

constexpr std::string_view usage =
    "usage: compare-minesweeper-agents WxH/M GAMES SEED CANDIDATE... [--opening] [--judge=CANDIDATE] [--journal=FILE] "
    "[--jobs=N]";
constexpr int games_in_a_batch = 2000;

struct Request {
  Table::Level level{};
  int games = 0;
  std::string seed;
  std::vector<std::string> names;
  std::vector<Candidate> candidates;
  std::optional<Candidate> judge;
  std::string journal;
  int jobs = 1;
  std::string question;  ///< What decides the result of each game.
};

int count_in(std::string_view text, int most) {
  const std::optional<std::int64_t> count = whole_number(text, most);
  if (!count || *count < 1 || *count > most) {
    throw InputError(fmt::format("'{}' is no number from 1 to {}", excerpt(text), most));
  }
  return static_cast<int>(*count);
}

Request parse_request(const std::vector<std::string>& arguments) {
  const auto size = arguments.size() < 4 ? std::nullopt : games::minesweeper::board_size_named(arguments[0]);
  if (!size) throw InputError(std::string(usage));
  Request request{.level = {size->grid.width, size->grid.height, size->mines},
                  .games = count_in(arguments[1], 1'000'000'000),
                  .seed = arguments[2],
                  .question = printable_line(arguments[0] + " " + arguments[2])};
  for (const std::string& argument : std::span(arguments).subspan(3)) {
    const std::string value = argument.substr(argument.find('=') + 1);
    if (argument.starts_with("--journal=") && !value.empty()) {
      request.journal = value;
      continue;
    }
    if (argument.starts_with("--jobs=")) {
      request.jobs = count_in(value, 256);
      continue;
    }
    request.question += " " + printable_line(argument);
    if (argument == "--opening") {
      request.level.rule = games::minesweeper::FirstClick::opening;
    } else if (argument.starts_with("--judge=")) {
      request.judge = parse_candidate(value);
      request.question += "#" + fingerprint_of(*request.judge);
    } else if (argument.starts_with('-')) {
      throw InputError(fmt::format("'{}' is no option here\n{}", excerpt(argument), usage));
    } else {
      request.candidates.push_back(parse_candidate(argument));
      request.names.push_back(argument);
      request.question += "#" + fingerprint_of(request.candidates.back());
    }
  }
  if (request.candidates.empty()) throw InputError(std::string(usage));
  const games::minesweeper::ShuffledBoard board{size->grid, size->mines};
  if (const auto problem = crowding_problem(board, request.level.rule)) throw InputError(*problem);
  return request;
}

/// A journal is the question, and then a line with the totals so far after each batch.
std::vector<Totals> resume(const Request& request) {
  std::vector<Totals> totals(request.candidates.size());
  std::ifstream journal(request.journal);
  std::string line;
  if (!std::getline(journal, line)) return totals;
  if (trim(line) != trim(request.question))
    throw InputError(request.journal, 1, "is the journal of another comparison, or other weights");
  for (std::size_t number = 2; std::getline(journal, line); ++number) {
    const auto read = parse_totals(line, totals.size());
    if (!read || journal.eof()) throw InputError(request.journal, number, "is damaged; delete this line");
    totals = *read;
  }
  return totals;
}

void note(const Request& request, std::span<const Totals> totals) {
  std::ofstream journal(request.journal, std::ios::app | std::ios::ate);
  if (journal.tellp() == 0) journal << request.question << '\n';
  journal << format_totals(totals) << '\n' << std::flush;
  if (!journal) throw InputError(request.journal, 0, "cannot be written");
}

void play_batch(const Request& request, std::vector<Totals>& totals) {
  const int first = static_cast<int>(totals.front().games);
  std::vector<std::vector<Result>> batch(std::min(games_in_a_batch, request.games - first));
  in_parallel(static_cast<int>(batch.size()), request.jobs, [&](int game) {
    const Table table(request.level, fmt::format("comparison {} {}", request.seed, first + game));
    batch[game] =
        request.judge ? play_judged(table, request.candidates, *request.judge) : play_out(table, request.candidates);
  });
  for (const std::vector<Result>& results : batch) {
    for (std::size_t index = 0; index < totals.size(); ++index) totals[index].add(results[index], results.front());
  }
}

void report(const Request& request, std::span<const Totals> totals) {
  const auto percent = [](Estimate rate) { return fmt::format("{:.3f} ± {:.3f}", 100 * rate.mean, 100 * rate.margin); };
  const auto played = [&](Estimate rate) { return request.judge ? "-" : percent(rate); };
  constexpr std::string_view row = "{:>15} {:>15} {:>15} {:>10.3} {:>11.3}  {}\n";
  fmt::print("{} games from the seed '{}'. Percentages with 95% intervals; departures and time are for one game.\n",
             totals[0].games, printable_line(request.seed));
  fmt::print("{:>15} {:>15} {:>15} {:>10} {:>11}\n", "won", "without luck", "gain", "departures", "ms guessing");
  for (std::size_t index = 0; index < totals.size(); ++index) {
    const Totals& sums = totals[index];
    fmt::print(row, played(sums.win_rate()), played(sums.score()), percent(sums.gain()), sums.departures / sums.games,
               1000 * sums.guessing_seconds / sums.games, request.names[index]);
  }
}

void compare(const Request& request) {
  std::vector<Totals> totals = resume(request);
  while (totals.front().games < request.games) {
    play_batch(request, totals);
    if (!request.journal.empty()) note(request, totals);
  }
  report(request, totals);
}

}  // namespace
}  // namespace arena::strategy

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "--help") {
    fmt::print("{}\n", arena::strategy::usage);
    return 0;
  }
  try {
    arena::strategy::compare(arena::strategy::parse_request({argv + 1, argv + argc}));
  } catch (const arena::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
