#include <fmt/core.h>

#include <thread>

#include "arena/core/text.hpp"
#include "referee/apps/server/api.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/served_tournament.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/entrants/entrant_list.hpp"
#include "referee/runs/tournament/progress_bar.hpp"

namespace arena::referee {
namespace {

void play_house_entrants(const server::Stage& stage, std::size_t jobs) {
  begin_tournament(stage.tournament, stage.store);
  ProgressBar bar("episodes of the tournament's own agents");
  const PlaySummary played = play_missing(
      stage.tournament, stage.store, {jobs, [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
  if (played.referee_errors > 0) throw std::runtime_error(played.first_referee_error);
}

/// Keeps the boards and the queue up with the judge, the clock and the organiser, until the program is interrupted.
void keep_up(const server::Contest& contest, server::Judge& judge, server::Board& board) {
  using Clock = std::chrono::steady_clock;
  constexpr auto pause = std::chrono::milliseconds(200);
  constexpr auto between_retries = std::chrono::minutes(1);
  server::Phase phase = phase_now(contest.rules, contest.ledger);
  std::size_t judged = 0;
  // The first pass catches whatever changed while the server was starting.
  Clock::time_point next_retry = Clock::now();
  for (Clock::time_point next_refresh; !interrupted(); std::this_thread::sleep_for(pause)) {
    try {
      const server::Phase latest = phase_now(contest.rules, contest.ledger);
      const bool sweep = latest != phase || Clock::now() >= next_retry;
      if (!sweep && (judge.judged() == judged || Clock::now() < next_refresh)) continue;
      const Clock::time_point begun = Clock::now();
      phase = latest;
      judged = judge.judged();
      if (sweep) {
        next_retry = begun + between_retries;
        judge.enqueue_all_owed();
      }
      board.refresh();
      // A large board gets no more than a fifth of one core.
      next_refresh = begun + 5 * (Clock::now() - begun);
    } catch (const std::exception& error) {
      print_warning(std::string("the leaderboard could not be brought up to date: ") + error.what());
    }
  }
}

void announce(const HttpServer& http, const server::Contest& contest, const std::string& file) {
  print_result(fmt::format("serving on {}\n", http.url()));
  if (!http.is_loopback()) print_warning("tokens and code cross the network in the clear; put an HTTPS proxy in front");
  if (!contest.preparing.sandbox)
    print_warning("uploads run unconfined, and can read the hidden set and one another's code");
  if (contest.ledger.participants().empty()) {
    print_note(fmt::format("nobody has a token yet; make them with: arena admin {} tokens ROSTER.csv --out {}",
                           shell_quoted(file), shell_quoted(contest.open.store.folder().string())));
  }
}

ExitStatus serve(const GameRegistry& games, const Arguments& command_line) {
  const auto [arguments, rules, out] = served_tournament(command_line);
  if (arguments.has("--reuse-process"))
    arguments.given("--reuse-process")[0].fail(
        "a server never reuses a process: it would let an agent remember the hidden set");
  const Game& game = game_from(games, arguments);
  const Conditions conditions = conditions_from(game, arguments);
  const std::size_t jobs = jobs_from(arguments);
  const std::vector<Entry> entries = entries_from(arguments.given("AGENT"), arguments.given("--param"));

  const std::vector<Given> sets =
      arguments.has("--on") ? arguments.given("--on") : std::vector<Given>{{game.info().default_set}};
  SetOptions options = set_options_from(arguments);
  options.secret.reset();
  const InstanceSet open_set(game, games, sets, options);
  server::Ledger ledger(out);
  options.secret = Secret::load_or_create(arguments.path("--secret-file").value_or(out / "secret"));
  options.part = "final";
  const InstanceSet hidden_set(game, games, rules.hidden.empty() ? sets : rules.hidden, options);
  if (rules.hidden.empty() && !hidden_set.paths().empty())
    print_warning("the final will use the public files again; give [server] hidden = \"FOLDER\"");

  PrepareOptions preparing = prepare_options_from(arguments, hidden_set, out);
  preparing.private_paths.insert(preparing.private_paths.end(), open_set.paths().begin(), open_set.paths().end());
  const std::string confinement = confinement_summary(preparing);
  const std::vector<Entrant> house = prepare_entrants(entries, game, games, preparing, jobs);
  const auto tournament_on = [&, title = arguments.text("--title")](const InstanceSet& set) {
    return Tournament{game, set, conditions, house, title, {}, confinement};
  };
  Store open_store(out, Store::Access::write);
  Store final_store(out / "final", Store::Access::write);
  const server::Contest contest{
      games,     rules, ledger, {tournament_on(open_set), open_store}, {tournament_on(hidden_set), final_store},
      preparing, jobs};
  play_house_entrants(contest.final, jobs);
  play_house_entrants(contest.open, jobs);

  server::Board board(contest);
  defer_interruptions();
  server::Judge judge(contest);
  server::Api api(contest, judge, board);
  const Given address{command_line.text("--listen", "127.0.0.1:8080")};
  const Given& listen = rules.listen && !command_line.has("--listen") ? *rules.listen : address;
  const auto http = listen.blamed([&] { return std::make_unique<HttpServer>(listen.text, api.handler()); });
  announce(*http, contest, command_line.text("TOURNAMENT"));
  keep_up(contest, judge, board);
  return exit_done;
}

}  // namespace

Command serve_command(const GameRegistry& /*games*/) {
  const std::vector<Option> listen = {{"--listen", "ADDRESS", "HOST:PORT (default 127.0.0.1:8080)."}};
  return {"serve",
          "Take submissions over HTTP, with a live leaderboard and a hidden final.",
          {"arena admin cup.toml tokens roster.csv >> tokens.csv", "arena serve cup.toml"},
          served_tournament_options() + listen + shared_options({"--secret-file", "--jobs", "--no-sandbox"}),
          serve};
}

}  // namespace arena::referee
