#include <array>

#include "arena/core/svg.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::minesweeper {
namespace {

constexpr double tile_pitch = 30;
constexpr double page_margin = 34;
constexpr double line_height = 20;
/// Of a character of the caption, generously.
constexpr double character_width = 7.6;
constexpr std::string_view open_ground = "#f5f7fa";
constexpr std::string_view muted = "#7b8794";

std::string_view ground_of(Face face) {
  if (face == Face::exploded || face == Face::proved_mine || face == Face::flag_b) return palette::red;
  if (face == Face::flag_a) return palette::blue;
  if (face == Face::proved_safe) return palette::green;
  return face == Face::clue ? open_ground : palette::faint;
}

std::string_view colour_of_clue(int clue) {
  constexpr std::array colours = {muted, palette::blue, palette::green, palette::red, palette::purple};
  return clue < std::ssize(colours) ? colours[clue] : palette::ink;
}

void draw_mine(Svg& svg, Point at, std::string_view colour) {
  const auto [x, y] = at;
  svg.segments({{x - 9, y}, {x + 9, y}, {x, y - 9}, {x, y + 9}}, {colour, 2});
  svg.circle(at, 6.5, colour);
}

void draw_face(Svg& svg, Point at, const Tile& tile) {
  const auto [x, y] = at;
  switch (tile.face) {
    case Face::hidden:
      if (tile.percent > 0) svg.text(at, std::to_string(tile.percent) + "%", {.size = 10, .centred = true});
      break;
    case Face::clue:
      if (tile.clue > 0) svg.text(at, std::to_string(tile.clue), {16, colour_of_clue(tile.clue), true, true});
      break;
    case Face::flag:
      svg.polyline({{x - 4, y - 6}, {x + 6, y - 3}, {x - 4, y}, {x - 1, y - 3}}, {palette::red, 4});
      svg.segments({{x - 5, y - 8}, {x - 5, y + 9}}, {palette::ink, 2});
      break;
    case Face::flag_a:
    case Face::flag_b:
      svg.text(at, tile.face == Face::flag_a ? "A" : "B", {16, palette::paper, true, true});
      break;
    case Face::mine:
    case Face::exploded:
      draw_mine(svg, at, palette::ink);
      break;
    case Face::proved_mine:
      draw_mine(svg, at, palette::paper);
      break;
    case Face::proved_safe:
      svg.polyline({{x - 6, y}, {x - 2, y + 5}, {x + 6, y - 6}}, {palette::paper, 3});
      break;
  }
}

void draw_tile(Svg& svg, Point centre, const Tile& tile) {
  constexpr double side = tile_pitch - 2;
  const Point corner{centre.x - side / 2, centre.y - side / 2};
  svg.rectangle(corner, side, side, ground_of(tile.face));
  if (tile.percent > 0) svg.rectangle(corner, side, side, palette::orange, tile.percent / 100.0);
  draw_face(svg, centre, tile);
  if (tile.mark == Mark::none) return;
  std::string_view ring = palette::red;
  if (tile.mark == Mark::start) ring = palette::green;
  if (tile.mark == Mark::guess) ring = palette::blue;
  if (tile.mark == Mark::latest) ring = palette::ink;
  svg.circle(centre, side / 2 - 1, "none", {ring, 2.5});
}

double height_of(const Panel& panel) {
  return (panel.title.empty() ? 0 : line_height) + page_margin + panel.grid.height * tile_pitch;
}

void draw_panel(Svg& svg, double top, const Panel& panel) {
  constexpr Font ruler{.size = 10, .colour = muted, .centred = true};
  if (!panel.title.empty()) svg.text({page_margin, top + line_height}, panel.title, {.bold = true});
  const double first_row = top + height_of(panel) - panel.grid.height * tile_pitch;
  const auto centre = [&](double x, double y) {
    return Point{page_margin + (x + 0.5) * tile_pitch, first_row + (y + 0.5) * tile_pitch};
  };
  for (int x = 0; x < panel.grid.width; ++x) svg.text(centre(x, -0.8), std::to_string(panel.left + x), ruler);
  for (int y = 0; y < panel.grid.height; ++y) {
    svg.text(centre(-0.9, y), std::to_string(panel.top + y), ruler);
    for (int x = 0; x < panel.grid.width; ++x) draw_tile(svg, centre(x, y), panel.tiles[y * panel.grid.width + x]);
  }
}

}  // namespace

std::string draw_svg(const Picture& picture) {
  constexpr double narrowest = 560;
  double width = narrowest;
  double height = 0;
  for (const Panel& panel : picture.panels) {
    width = std::max(width, panel.grid.width * tile_pitch);
    height += height_of(panel);
  }
  const auto columns = static_cast<std::size_t>(width / character_width);
  const std::vector<std::string> caption = wrapped(picture.caption, columns, columns);
  Svg svg(width + 2 * page_margin, height + line_height * static_cast<double>(caption.size()) + page_margin);
  double top = 0;
  for (const Panel& panel : picture.panels) {
    draw_panel(svg, top, panel);
    top += height_of(panel);
  }
  for (const std::string& line : caption) svg.text({page_margin, top += line_height}, line);
  return svg.finish();
}

}  // namespace arena::games::minesweeper
