#pragma once

#include <functional>

#include "arena/core/game_tools.hpp"
#include "referee/cli/command.hpp"

namespace arena::referee {

/// `show_options` or `solve_options`.
using ToolOptionsOf = std::vector<ToolOption> (GameTools::*)() const;

/// Throws `InputError` if the game has none.
const GameTools& tools_of(const Game& game);

/// The flags that any game adds to a command.
std::vector<Option> tool_options(const GameRegistry& games, ToolOptionsOf options_of);

using Tool = std::function<ToolResult(const GameTools& tools, const SourceFile& file, const ToolRequest& request)>;

/// Applies `tool` to FILE, or to each file of it if it is a folder or an archive, and prints the results.
ExitStatus run_tool(const GameRegistry& games, const Arguments& arguments, ToolOptionsOf options_of, const Tool& tool);

}  // namespace arena::referee
