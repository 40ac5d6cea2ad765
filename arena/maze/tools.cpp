#include "arena/maze/tools.hpp"

#include <fmt/ranges.h>

#include "arena/core/text.hpp"
#include "arena/maze/answer_text.hpp"
#include "arena/maze/console.hpp"
#include "arena/maze/draw_svg.hpp"
#include "arena/maze/draw_text.hpp"
#include "arena/maze/maze_file.hpp"
#include "arena/maze/messages.hpp"
#include "arena/maze/solver.hpp"
#include "arena/maze/words.hpp"

namespace arena::games::maze {
namespace {

std::string draw(const Scene& scene, const ToolRequest& request) {
  return request.format == "svg" ? draw_svg(scene) : draw_text(scene, request.colour);
}

Scene judged(Maze maze, Answer answer) {
  Mistakes mistakes = judge(maze, answer);
  return {std::move(maze), std::move(answer), std::move(mistakes)};
}

ToolResult show_verdict(Maze maze, std::string_view answer_text, const ToolRequest& request) {
  ParsedAnswer parsed = parse_answer(answer_text);
  const Scene scene = judged(std::move(maze), std::move(parsed.answer));
  const Outcome outcome = outcome_of(*scene.mistakes);
  ToolResult result{draw(scene, request), join(parsed.remarks, "\n"), outcome.verdict != Verdict::solved};
  if (request.format != "svg") {
    result.output += fmt::format("{}: {:.0f} of {} parts are right\n", name_of(outcome.verdict),
                                 outcome.score * all_parts.size(), all_parts.size());
  }
  return result;
}

}  // namespace

Scene scene_of(const Playthrough& playthrough) {
  Maze maze = decode_instance(playthrough.instance.data);
  std::optional<Answer> answer = playthrough.actions.empty() ? std::nullopt : decode_action(playthrough.actions[0]);
  return answer ? judged(std::move(maze), std::move(*answer)) : Scene{std::move(maze)};
}

std::vector<ToolOption> MazeTools::show_options() const {
  return {{"unsolved", "", "Draw the maze alone, without paths or colouring"}};
}

ToolResult MazeTools::show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const {
  auto [maze, rest] = read_maze_and_rest(file);
  if (request.options.contains("unsolved")) return {draw({std::move(maze)}, request)};
  if (answer != nullptr) return show_verdict(std::move(maze), answer->text(), request);
  if (!Words(rest).peek().empty()) return show_verdict(std::move(maze), rest, request);
  Answer solution = maze::solve(maze);
  return {draw({std::move(maze), std::move(solution)}, request)};
}

ToolResult MazeTools::solve(const SourceFile& file, const ToolRequest& request) const {
  const Answer answer = maze::solve(read_maze(file));
  if (request.format != "json") return {write_answer(answer)};
  return {
      fmt::format("{{\"dfs\": {}, \"bfs\": {}, \"coloring\": {}}}\n", *answer[dfs], *answer[bfs], *answer[coloring])};
}

std::string MazeTools::draw_replay(const Playthrough& playthrough, const ToolRequest& request) const {
  return draw(scene_of(playthrough), request);
}

std::unique_ptr<Console> MazeTools::console(std::string_view /*briefing*/) const { return make_console(); }

}  // namespace arena::games::maze
