#include "arena/micromouse/drawing/captions.hpp"

#include <fmt/core.h>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"

namespace arena::games::micromouse {

std::vector<ToolOption> route_options() {
  return {{"route", "", "draw the best route from the start"}, {"moves", "", "draw the best move from every cell"}};
}

void refuse_answer(const SourceFile* answer) {
  if (answer != nullptr) answer->fail(0, "this game has no answer files; --route draws the best route");
}

std::string describe(const Maze& maze) {
  constexpr std::size_t most_goals_listed = 4;
  std::string text = fmt::format("{}x{}, from {} to", maze.width(), maze.height(), to_text(maze.start()));
  if (maze.goals().size() > most_goals_listed) return text + ' ' + counted(maze.goals().size(), "goal cell");
  for (const Cell goal : maze.goals()) text += ' ' + to_text(goal);
  return text;
}

std::vector<std::string> outcome_caption(const Playthrough& playthrough, const ToolRequest& request) {
  if (request.format != "svg") return {};
  constexpr std::size_t longest_detail = 240;
  const Outcome& outcome = playthrough.outcome;
  const std::string_view first_line = std::string_view(outcome.detail).substr(0, outcome.detail.find('\n'));
  return {fmt::format("{}: {}, score {:.6g}{}{}", playthrough.instance.name, name_of(outcome.verdict), outcome.score,
                      first_line.empty() ? "" : ": ", excerpt(first_line, longest_detail))};
}

}  // namespace arena::games::micromouse
