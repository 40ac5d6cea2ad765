#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/core/game_tools.hpp"
#include "arena/minesweeper/rules/board.hpp"
#include "arena/minesweeper/solver/solution.hpp"

namespace arena::games::minesweeper {

/// `flag_a` and `flag_b` are mines that one of two players has found.
enum class Face : std::uint8_t { hidden, clue, flag, mine, exploded, proved_safe, proved_mine, flag_a, flag_b };
enum class Mark : std::uint8_t { none, start, guess, conflict, cursor, latest };

struct Tile {
  Face face = Face::hidden;
  Mark mark = Mark::none;
  int clue = 0;
  /// The chance that a hidden cell is a mine, from 1 to 99; 0 where it is not shown.
  int percent = 0;
};

/// A flat board, one layer of a deeper one, or a window on either.
struct Panel {
  std::string title;
  Grid grid;
  std::vector<Tile> tiles;
  /// The coordinates of the top-left tile.
  int left = 0;
  int top = 0;
};

/// What is to be drawn, apart from how.
struct Picture {
  std::vector<Panel> panels;
  std::vector<std::string> caption;
};

/// One panel for each layer. `certainties` and `risks` are by cell, and either may be empty.
std::vector<Panel> panels_of(const Position& position, const std::vector<Certainty>& certainties = {},
                             const std::vector<double>& risks = {});

/// Every mine and every number.
Panel uncovered_panel(const Board& board);

/// The tile of a position's cell among its layers.
Tile& tile_of(std::vector<Panel>& panels, int cell);

/// "12.5%", and never "0%" or "100%" for what is uncertain.
std::string percent_text(double chance);

/// The rows and their coordinates, without the title.
std::string draw_text(const Panel& panel, bool colour);
/// With a key to the symbols that it uses.
std::string draw_text(const Picture& picture, bool colour);
std::string draw_svg(const Picture& picture);
/// As text or SVG.
std::string draw(const Picture& picture, const ToolRequest& request);

}  // namespace arena::games::minesweeper
