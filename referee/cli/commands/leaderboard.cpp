#include <unistd.h>

#include "arena/core/errors.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/results/report/report.hpp"
#include "referee/results/standings/formats.hpp"
#include "referee/runs/games/open_game.hpp"

namespace arena::referee {
namespace {

/// The page goes into the run folder, and to stdout as well unless that is a terminal.
void write_report(const Game& game, const Store& store, const Arguments& arguments) {
  if (arguments.has("--episodes")) throw InputError("--format html holds the episodes already: leave out --episodes");
  const ReportOptions options{ReplayChoice(arguments.all("--replays"))};
  const std::string page = render_report(game, store, compute_standings(game, store, store.entrants()), options);
  const bool redirected = isatty(STDOUT_FILENO) == 0;
  if (redirected) print_result(page);
  try {
    print_note("Report: " + save_report(store, page).string());
  } catch (const std::exception& error) {
    // Somebody else's run folder may be read-only, and the user has the page.
    if (!redirected) throw;
    print_warning(error.what());
  }
}

ExitStatus leaderboard(const GameRegistry& games, const Arguments& arguments) {
  const Store store(arguments.path("DIR").value(), Store::Access::read);
  const Game& game = game_of_run(games, store.info().conditions);
  const std::string format = arguments.text("--format", "table");
  const bool colour = wants_colour(STDOUT_FILENO);
  if (format == "html") {
    write_report(game, store, arguments);
  } else if (arguments.has("--replays")) {
    throw InputError("--replays chooses what a report embeds, so it needs --format html");
  } else if (arguments.has("--episodes")) {
    format_episodes(game, store, format, colour, print_result);
  } else {
    print_result(format_standings(compute_standings(game, store, store.entrants()), format, colour));
  }
  return exit_done;
}

}  // namespace

Command leaderboard_command(const GameRegistry& /*games*/) {
  return {"leaderboard",
          "Print the standings of a run folder, or write them as a web page with replays.",
          {"arena leaderboard runs/GAME", "arena leaderboard runs/GAME --episodes --format csv",
           "arena leaderboard runs/GAME --format html --replays all"},
          {{.name = "DIR", .help = "A folder written by 'arena run'.", .required = true},
           {"--episodes", "", "List every episode instead of the standings."},
           format_option({"table", "json", "csv", "md", "html"}),
           {.name = "--replays", .value_name = "WHICH", .help = std::string(replay_choice_help), .repeats = true}},
          leaderboard};
}

}  // namespace arena::referee
