#include "referee/apps/server/serve.hpp"

#include <thread>

#include "referee/apps/server/api.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/runs/tournament/progress_bar.hpp"

namespace arena::referee::server {
namespace {

void play_house_entrants(const Stage& stage, std::size_t jobs) {
  begin_tournament(stage.tournament, stage.store);
  ProgressBar bar("episodes of the tournament's own agents");
  const PlaySummary played = play_missing(
      stage.tournament, stage.store, {jobs, [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
  if (played.referee_errors > 0) throw std::runtime_error(played.first_referee_error);
}

/// Keeps the boards and the queue up with the judge, the clock and the organiser, until the program is interrupted.
void keep_up(const Contest& contest, Judge& judge, Board& board) {
  using Clock = std::chrono::steady_clock;
  constexpr auto pause = std::chrono::milliseconds(200);
  constexpr auto between_retries = std::chrono::minutes(1);
  Phase phase = phase_now(contest.rules, contest.ledger);
  std::size_t judged = 0;
  // The first pass catches whatever changed while the server was starting.
  Clock::time_point next_retry = Clock::now();
  for (Clock::time_point next_refresh; !interrupted(); std::this_thread::sleep_for(pause)) {
    try {
      const Phase latest = phase_now(contest.rules, contest.ledger);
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

}  // namespace

void serve(const GameRegistry& games, const ServeRequest& request,
           const std::function<void(const HttpServer&, const Contest&)>& on_listening) {
  const Game& game = request.game;
  if (game.seats(request.conditions.settings) > 1) throw InputError("the server takes only games of one seat");
  const std::vector<Given>& hidden = request.rules.hidden;
  const InstanceSet open_set(game, games, request.sets, request.set_options);
  Ledger ledger(request.out);
  SetOptions options = request.set_options;
  options.secret = Secret::load_or_create(request.secret_file);
  options.part = "final";
  const InstanceSet hidden_set(game, games, hidden.empty() ? request.sets : hidden, options);
  if (hidden.empty() && !hidden_set.paths().empty())
    print_warning("the final will use the public files again; give [server] hidden = \"FOLDER\"");

  PrepareOptions preparing{.sandbox = request.conditions.sandbox,
                           .private_paths = {request.out, request.secret_file},
                           .recipes = request.recipes};
  for (const InstanceSet* set : {&open_set, &hidden_set}) {
    preparing.private_paths.insert(preparing.private_paths.end(), set->paths().begin(), set->paths().end());
  }
  const std::string confinement = confinement_summary(preparing);
  const std::vector<Entrant> house = prepare_entrants(request.house, game, games, preparing, request.jobs);
  Store open_store(request.out, Store::Access::write);
  Store final_store(request.out / "final", Store::Access::write);
  const auto stage = [&](const InstanceSet& set, Store& store) {
    return Stage{{game, set, request.conditions, house, request.title, {}, confinement}, store};
  };
  const Contest contest{games,
                        request.rules,
                        ledger,
                        stage(open_set, open_store),
                        stage(hidden_set, final_store),
                        preparing,
                        request.jobs,
                        software_of_this_machine(request.recipes)};
  for (const Round round : {Round::open, Round::final}) {
    for (const std::int64_t entrant : contest.stage(round).store.forget_damaged())
      ledger.forget_judgements(round, entrant);
  }
  play_house_entrants(contest.final, request.jobs);
  play_house_entrants(contest.open, request.jobs);

  Board board(contest);
  defer_interruptions();
  Judge judge(contest);
  Api api(contest, judge, board);
  const auto http =
      request.listen.blamed([&] { return std::make_unique<HttpServer>(request.listen.text, api.handler()); });
  on_listening(*http, contest);
  keep_up(contest, judge, board);
}

}  // namespace arena::referee::server
