#include "referee/cli/game_tool.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "arena/core/json.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/tournament/instance_files.hpp"

namespace arena::referee {
namespace {

ToolRequest request_from(const Game& game, const GameRegistry& games, const Arguments& arguments,
                         ToolOptionsOf options_of) {
  ToolRequest request{
      arguments.text("--format", "text"), wants_colour(STDOUT_FILENO), settings_from(game, arguments), {}};
  const std::vector<ToolOption> own = (tools_of(game).*options_of)();
  for (const Option& option : tool_options(games, options_of)) {
    if (!arguments.has(option.name)) continue;
    const std::string name = option.name.substr(2);
    if (std::ranges::count(own, name, &ToolOption::name) == 0)
      throw InputError(fmt::format("{} has no {}", game.info().id, option.name));
    request.options[name] = arguments.text(option.name);
  }
  return request;
}

}  // namespace

const GameTools& tools_of(const Game& game) {
  if (game.tools() == nullptr) throw InputError(game.info().id + " has no tools for drawing, solving or playing");
  return *game.tools();
}

std::vector<Option> tool_options(const GameRegistry& games, ToolOptionsOf options_of) {
  std::vector<Option> options;
  for (const auto& game : games.all()) {
    if (game->tools() == nullptr) continue;
    for (const ToolOption& option : (game->tools()->*options_of)()) {
      const auto known = std::ranges::find(options, "--" + option.name, &Option::name);
      if (known == options.end()) {
        options.push_back({"--" + option.name, option.value_name, game->info().id + ": " + option.help});
      } else {
        known->help.insert(known->help.find(':'), ", " + game->info().id);
      }
    }
  }
  return options;
}

ExitStatus run_tool(const GameRegistry& games, const Arguments& arguments, ToolOptionsOf options_of, const Tool& tool) {
  const Game& game = game_from(games, arguments);
  const ToolRequest request = request_from(game, games, arguments, options_of);
  const std::string path = arguments.text("FILE", "-");
  if (path == "-" && ::isatty(STDIN_FILENO) != 0) print_note("reading from the keyboard; end with Ctrl-D");

  bool failed = false;
  std::size_t files = 0;
  std::vector<std::string> json_items;
  const BadFiles bad = for_each_file(game, games, path, [&](const SourceFile& file) {
    const ToolResult result = tool(tools_of(game), file, request);
    const bool among_others = file.path() != (path == "-" ? "stdin" : path);
    ++files;
    failed = failed || result.failed;
    if (among_others && request.format == "json") {
      // The result is not parsed, since a count of layouts may have more digits than any number that `Json` holds.
      json_items.push_back(fmt::format(R"({{"file":{},"result":{}}})", dumped(file.path()), trim(result.output)));
    } else if (among_others && request.format == "text") {
      print_result(fmt::format("{}==> {} <==\n{}", files > 1 ? "\n" : "", printable_line(file.path()), result.output));
    } else if (files == 1) {
      print_result(result.output);
    } else if (files == 2) {
      print_warning("one picture holds one file, so only the first is drawn");
    }
    if (!result.note.empty()) print_note(trim(result.note));
  });
  if (!json_items.empty()) print_result("[\n" + join(json_items, ",\n") + "\n]\n");
  if (!bad.empty()) throw InputError(bad);
  if (files == 0) throw InputError(path, 0, "it holds no instances");
  return failed ? exit_check_failed : exit_done;
}

}  // namespace arena::referee
