#include <unistd.h>

#include "referee/cli/tournament_options.hpp"
#include "referee/standings/formats.hpp"
#include "referee/system/terminal.hpp"

namespace arena::referee {
namespace {

ExitStatus leaderboard(const GameRegistry& games, const Arguments& arguments) {
  const Store store(arguments.path("DIR").value(), Store::Access::read);
  const Game& game = games.get(store.info().conditions.game);
  const std::string format = arguments.text("--format", "table");
  const bool colour = wants_colour(STDOUT_FILENO);
  if (arguments.has("--episodes")) {
    format_episodes(game, store, format, colour, print_result);
  } else {
    print_result(format_standings(compute_standings(game, store, store.entrants()), format, colour));
  }
  return exit_done;
}

}  // namespace

Command leaderboard_command(const GameRegistry& /*games*/) {
  return {"leaderboard",
          "Print the standings of a run folder.",
          {"arena leaderboard runs/GAME", "arena leaderboard runs/GAME --episodes --format csv"},
          {{.name = "DIR", .help = "A folder written by 'arena run'.", .required = true},
           {"--episodes", "", "List every episode instead of the standings."},
           format_option({"table", "json", "csv", "md"})},
          leaderboard};
}

}  // namespace arena::referee
