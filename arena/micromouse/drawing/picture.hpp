#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/game_tools.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

enum class Edge : unsigned char {
  open,
  wall,
  /// A wall that the mouse never learned of.
  unseen_wall,
  /// A wall that the mouse claims, but that is not there.
  imagined_wall,
  /// Not even the viewer may know.
  unknown,
};

/// A cell's background, for SVG and as an ANSI style.
struct Tint {
  std::string_view colour;
  std::string_view style;
};

struct CellLook {
  /// A terminal has room for three characters of it.
  std::string label;
  /// Small print, in SVG only.
  std::string note;
  std::optional<Tint> tint;
};

/// One straight or diagonal move.
struct Leg {
  HalfCell from;
  HalfCell to;
};

/// What a drawing of a maze shows, whether it becomes text or SVG.
class Picture {
 public:
  /// Every wall of `maze` is drawn as `wall`, and every opening as `opening`.
  explicit Picture(const Maze& maze, Edge wall = Edge::wall, Edge opening = Edge::open);

  int width() const { return width_; }
  int height() const { return height_; }
  Edge& edge(HalfCell place) { return edges_[edge_index(place)]; }
  Edge edge(HalfCell place) const { return edges_[edge_index(place)]; }
  CellLook& look(Cell cell) { return looks_[cell.x * height_ + cell.y]; }
  const CellLook& look(Cell cell) const { return looks_[cell.x * height_ + cell.y]; }

  /// Draws what a sensor shows from `from`: so many openings, then a wall.
  void reveal(Cell from, Direction direction, int open_cells);

  Cell start;
  std::vector<Cell> goals;
  /// Drawn lightly.
  std::vector<Leg> wandering;
  /// Drawn boldly, on top.
  std::vector<Leg> route;
  /// Walls and posts that the mouse ran into.
  std::vector<HalfCell> bumps;
  std::optional<HalfCell> mouse;
  /// Lines below the maze. They may hold anything.
  std::vector<std::string> caption;
  /// What the legend calls `wandering`, `route` and `Edge::unseen_wall`. It lists only what is drawn and named.
  std::string wandering_name;
  std::string route_name;
  std::string unseen_wall_name;

  /// Every edge that is drawn as `kind`.
  std::vector<HalfCell> edges_drawn_as(Edge kind) const;

 private:
  std::size_t edge_index(HalfCell place) const { return place.x * (2 * height_ + 1) + place.y; }

  int width_;
  int height_;
  std::vector<Edge> edges_;
  std::vector<CellLook> looks_;
};

/// One of eight arrows, clockwise from up.
std::string_view arrow(int eighths);

/// A part of a maze: its bottom-left cell and its size.
struct Window {
  Cell corner;
  int width = 0;
  int height = 0;
};

/// The maze alone, with its axes: 2 × height + 2 lines of 4 × width + 5 columns.
std::string draw_text(const Picture& picture, const Window& window, bool colour);
/// With the legend and the caption.
std::string draw_text(const Picture& picture, bool colour);
std::string draw_svg(const Picture& picture);

inline std::string draw(const Picture& picture, const ToolRequest& request) {
  return request.format == "svg" ? draw_svg(picture) : draw_text(picture, request.colour);
}

}  // namespace arena::games::micromouse
