#include "referee/cli/game_tool.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace {

ExitStatus solve(const GameRegistry& games, const Arguments& arguments) {
  return run_tool(games, arguments, &GameTools::solve_options, &GameTools::solve);
}

}  // namespace

Command solve_command(const GameRegistry& games) {
  const std::vector<Option> own = {
      game_option(), {"FILE", "", "A file, a folder or an archive (default: stdin)."}, format_option({"text", "json"})};
  return {"solve", "Give the full-information answer to an instance or position.",
          examples_for_each_game(games, "arena generate {game} {generator}:1 | arena solve {game}"),
          own + shared_options({"--set"}) + tool_options(games, &GameTools::solve_options), solve};
}

}  // namespace arena::referee
