#pragma once

#include "arena/core/game_tools.hpp"

namespace arena::games::mms {

class MmsTools final : public GameTools {
 public:
  std::vector<ToolOption> show_options() const override;
  ToolResult show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const override;
  ToolResult solve(const SourceFile& file, const ToolRequest& request) const override;
  std::string draw_replay(const Playthrough& playthrough, const ToolRequest& request) const override;

  // Defined in web/scene.cpp.
  std::string_view viewer_script() const override;
  std::string scene_json(const Playthrough& playthrough) const override;
};

}  // namespace arena::games::mms
