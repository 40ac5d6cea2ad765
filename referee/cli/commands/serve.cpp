#include <fmt/core.h>

#include "referee/apps/server/due_date.hpp"
#include "referee/apps/server/serve.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/served_tournament.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace {

void announce(const HttpServer& http, const server::Contest& contest, const std::string& file) {
  print_result(fmt::format("serving on {}\n", http.url()));
  if (!http.is_loopback()) print_warning("tokens and code cross the network in the clear; put an HTTPS proxy in front");
  if (!contest.is_confined())
    print_warning("uploads run unconfined, and can read the hidden set and one another's code");
  check_extensions(contest.ledger(), contest.rules());
  const server::Phase phase = contest.phase();
  if (phase.released && contest.rules().deadline > server::now())
    print_warning("the final standings are released, so submissions stay closed, whatever the deadline says");
  if (contest.ledger().participants().empty()) {
    print_note(fmt::format("nobody has a token yet; make them with: arena admin {} tokens ROSTER.csv --out {}",
                           shell_quoted(file), shell_quoted(contest.folder().string())));
  }
}

void take_tournament(const GameRegistry& games, const ServedTournament& served, server::ContestPlan& plan) {
  const Arguments& arguments = served.arguments;
  if (arguments.has("--reuse-process"))
    arguments.given("--reuse-process")[0].fail(
        "a server never reuses a process: it would let an agent remember the hidden set");
  if (arguments.has("--fresh"))
    arguments.given("--fresh")[0].fail("a server never plays everything again; take 'fresh' out");
  if (arguments.has("--agent-seed"))
    arguments.given("--agent-seed")[0].fail("a server gives every agent the usual seed; take 'agent-seed' out");
  const Game& game = game_from(games, arguments);
  const Conditions conditions = conditions_from(game, arguments);
  const SetOptions set_options = set_options_from(arguments);
  plan.assignment.title = arguments.text("--title");
  plan.assignment.parts = {
      {.game = &game,
       .sets = arguments.has("--on") ? arguments.given("--on") : std::vector(1, Given{game.info().default_set}),
       .seed = set_options.seed,
       .settings = conditions.settings,
       .limits = conditions.limits,
       .plan = plan_from(game, conditions, arguments)}};
  plan.assignment.languages =
      read_languages(served.file.has("accept") ? served.file : served.file.table("server").value_or(served.file),
                     recipes_from(arguments));
  plan.house = entries_asked_for(arguments.given("AGENT"), arguments);
  plan.assignment.model = model_for_all(arguments.given("--model"));
  plan.skip_bad = set_options.skip_bad;
}

ExitStatus serve(const GameRegistry& games, const Arguments& command_line) {
  const ServedTournament served = served_tournament(command_line);
  const Arguments& arguments = served.arguments;
  server::ContestPlan plan{.rules = served.rules,
                           .preparing = {.sandbox = !arguments.has("--no-sandbox")},
                           .out = served.out,
                           .jobs = jobs_from(arguments)};
  if (served.rules.is_assignment) {
    plan.assignment = grading::load_assignment(command_line.text("TOURNAMENT"), games);
  } else {
    take_tournament(games, served, plan);
  }
  plan.secret_file =
      arguments.path("--secret-file").value_or(plan.assignment.secret_file.value_or(served.out / "secret"));
  const Given listen = served.rules.listen && !command_line.has("--listen")
                           ? *served.rules.listen
                           : Given{command_line.text("--listen", "127.0.0.1:8080")};
  server::serve(games, plan, listen, [&](const HttpServer& http, const server::Contest& contest) {
    announce(http, contest, command_line.text("TOURNAMENT"));
  });
  return exit_done;
}

}  // namespace

Command serve_command(const GameRegistry& /*games*/) {
  const std::vector<Option> listen = {{"--listen", "ADDRESS", "HOST:PORT (default 127.0.0.1:8080)."}};
  return {"serve",
          "Serve a tournament or an assignment to browsers, with an editor, results and a leaderboard.",
          {"arena admin cup.toml tokens roster.csv >> tokens.csv", "arena serve cup.toml"},
          served_tournament_options() + listen + shared_options({"--secret-file", "--jobs", "--no-sandbox"}),
          serve};
}

}  // namespace arena::referee
