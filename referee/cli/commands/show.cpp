#include "arena/core/source_file.hpp"
#include "referee/base/system/files.hpp"
#include "referee/cli/game_tool.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace {

ExitStatus show(const GameRegistry& games, const Arguments& arguments) {
  std::optional<SourceFile> answer;
  if (const auto path = arguments.path("ANSWER")) answer.emplace(*path == "-" ? "stdin" : *path, read_file(*path));
  return run_tool(games, arguments, &GameTools::show_options,
                  [&](const GameTools& tools, const SourceFile& file, const ToolRequest& request) {
                    return tools.show(file, answer ? &*answer : nullptr, request);
                  });
}

}  // namespace

Command show_command(const GameRegistry& games) {
  const std::vector<Option> own = {
      game_option(),
      {.name = "FILE", .help = "A file, a folder, an archive, or - for stdin.", .required = true},
      {"ANSWER", "", "An answer to draw and judge, where the game has such files."},
      format_option({"text", "svg"})};
  return {"show", "Draw an instance in the terminal or as SVG.",
          examples_for_each_game(games, "arena generate {game} {generator}:1 | arena show {game} -"),
          own + shared_options({"--set"}) + tool_options(games, &GameTools::show_options), show};
}

}  // namespace arena::referee
