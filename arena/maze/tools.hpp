#pragma once

#include "arena/core/game_tools.hpp"
#include "arena/maze/scene.hpp"

namespace arena::games::maze {

/// The maze with the agent's answer judged, if it gave one.
Scene scene_of(const Playthrough& playthrough);

class MazeTools final : public GameTools {
 public:
  std::vector<ToolOption> show_options() const override;
  /// Judges `answer`, or else an answer that follows the maze in `file`. With neither, it draws our own solution.
  ToolResult show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const override;
  ToolResult solve(const SourceFile& file, const ToolRequest& request) const override;
  std::string draw_replay(const Playthrough& playthrough, const ToolRequest& request) const override;
  std::unique_ptr<Console> console(std::string_view briefing) const override;

  // Defined in web/scene.cpp.
  std::string_view viewer_script() const override;
  std::string scene_json(const Playthrough& playthrough) const override;
};

}  // namespace arena::games::maze
