#include "arena/minesweeper/tools/picture.hpp"

#include <fmt/core.h>

#include <cmath>

namespace arena::games::minesweeper {
namespace {

Tile hidden_tile(Certainty certainty, std::optional<double> risk) {
  if (certainty == Certainty::safe) return {Face::proved_safe};
  if (certainty == Certainty::mine) return {Face::proved_mine};
  return {.percent = risk ? std::clamp(static_cast<int>(std::lround(100 * *risk)), 1, 99) : 0};
}

/// "layer (x,y,2)".
std::string layer_title(const Position& position, int first_cell) {
  if (position.sizes.size() == 2) return "";
  return "layer (x,y" + position.name_of(first_cell).substr(std::string_view("(0,0").size());
}

}  // namespace

std::vector<Panel> panels_of(const Position& position, const std::vector<Certainty>& certainties,
                             const std::vector<double>& risks) {
  const Grid layer{position.width(), position.height()};
  std::vector<Panel> panels;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (cell % layer.cells() == 0) panels.push_back({layer_title(position, cell), layer});
    Tile tile{Face::flag};
    if (position.is_clue(cell)) tile = {.face = Face::clue, .clue = position.cells[cell]};
    if (position.cells[cell] == Position::hidden) {
      tile = hidden_tile(certainties.empty() ? Certainty::undecided : certainties[cell],
                         risks.empty() ? std::nullopt : std::optional(risks[cell]));
    }
    panels.back().tiles.push_back(tile);
  }
  return panels;
}

Panel uncovered_panel(const Board& board) {
  Panel panel{.grid = board.grid};
  for (const auto number : numbers_of(board)) {
    panel.tiles.push_back({.face = number == mine_number ? Face::mine : Face::clue, .clue = number});
  }
  return panel;
}

Tile& tile_of(std::vector<Panel>& panels, int cell) {
  const int layer = panels.front().grid.cells();
  return panels[cell / layer].tiles[cell % layer];
}

std::string percent_text(double chance) {
  constexpr double finest = 0.001;
  if (chance > 0 && chance < finest) return "under 0.1%";
  if (chance < 1 && chance > 1 - finest) return "over 99.9%";
  return fmt::format("{:g}%", std::round(chance / finest) / 10);
}

std::string draw(const Picture& picture, const ToolRequest& request) {
  return request.format == "svg" ? draw_svg(picture) : draw_text(picture, request.colour);
}

}  // namespace arena::games::minesweeper
