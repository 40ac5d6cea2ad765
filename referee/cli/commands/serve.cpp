#include <fmt/core.h>

#include "referee/apps/server/serve.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/served_tournament.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace {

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
  if (arguments.has("--fresh"))
    arguments.given("--fresh")[0].fail("a server never plays everything again; take 'fresh' out");
  const Game& game = game_from(games, arguments);
  server::ServeRequest request{
      .game = game,
      .conditions = conditions_from(game, arguments),
      .title = arguments.text("--title"),
      .rules = rules,
      .house = entries_from(arguments.given("AGENT"), arguments.given("--param")),
      .recipes = recipes_from(arguments),
      .sets = arguments.has("--on") ? arguments.given("--on") : std::vector(1, Given{game.info().default_set}),
      .set_options = set_options_from(arguments),
      .out = out,
      .secret_file = arguments.path("--secret-file").value_or(out / "secret"),
      .listen = {command_line.text("--listen", "127.0.0.1:8080")},
      .jobs = jobs_from(arguments)};
  request.set_options.secret.reset();
  if (rules.listen && !command_line.has("--listen")) request.listen = *rules.listen;
  server::serve(games, request, [&](const HttpServer& http, const server::Contest& contest) {
    announce(http, contest, command_line.text("TOURNAMENT"));
  });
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
