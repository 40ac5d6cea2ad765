// A half cell is two characters wide and one line high.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "arena/core/text.hpp"
#include "arena/micromouse/drawing/picture.hpp"

namespace arena::games::micromouse {
namespace {

constexpr std::string_view dim = "90", red = "1;31", green = "1;32", yellow = "1;33", cyan = "36", bold = "1;36";

struct Glyph {
  std::string_view text = " ";
  std::string_view style;
};

constexpr Glyph wandering_glyph{"·", cyan}, route_glyph{"•", yellow}, bump_glyph{"×", red}, mouse_glyph{"@", "1;35"};

Glyph glyph_of(Edge edge, bool upright) {
  switch (edge) {
    case Edge::wall:
      return {upright ? "│" : "─"};
    case Edge::unseen_wall:
      return {upright ? "╎" : "╌", dim};
    case Edge::imagined_wall:
      return {upright ? "║" : "═", red};
    case Edge::unknown:
      return {upright ? ":" : ".", dim};
    default:
      return {};
  }
}

int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

/// The characters of UTF-8 `text`.
std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> all;
  while (!text.empty()) {
    std::size_t size = 1;
    while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
    all.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return all;
}

class Canvas {
 public:
  Canvas(const Picture& picture, const Window& window)
      : picture_(picture),
        window_(window),
        columns_(4 * window.width + 1),
        glyphs_(columns_ * (2 * window.height + 1)) {
    draw_walls();
    for (const Leg& leg : picture.wandering) draw_leg(leg, wandering_glyph);
    for (const Leg& leg : picture.route) draw_leg(leg, route_glyph);
    for (const Leg& leg : picture.route) draw_arrow(leg);
    draw_labels();
    for (const Cell goal : picture.goals) mark(goal, {"G", green});
    mark(picture.start, {"S", bold});
    for (const HalfCell bump : picture.bumps) put(bump, bump_glyph);
    if (picture.mouse) draw_mouse(*picture.mouse);
  }

  std::string text(bool colour) const {
    std::string all;
    for (int row = 2 * window_.height; row >= 0; --row) {
      all += ansi(row % 2 == 1 ? fmt::format("{:>3} ", window_.corner.y + row / 2) : "    ", dim, colour);
      all += line(row, colour) + '\n';
    }
    std::string axis = "   ";
    for (int x = 0; x < window_.width; ++x) axis += fmt::format("{:>4}", window_.corner.x + x);
    return all + ansi(axis, dim, colour) + '\n';
  }

 private:
  /// What falls outside the window is dropped.
  void put(HalfCell place, Glyph glyph, int shift = 0) {
    const int column = 2 * place.x + shift - 4 * window_.corner.x;
    const int row = place.y - 2 * window_.corner.y;
    if (column >= 0 && column < columns_ && row >= 0 && row <= 2 * window_.height) {
      glyphs_[row * columns_ + column] = glyph;
    }
  }

  void draw_walls() {
    for (int x = 2 * window_.corner.x; x <= 2 * (window_.corner.x + window_.width); ++x) {
      for (int y = 2 * window_.corner.y; y <= 2 * (window_.corner.y + window_.height); ++y) {
        const HalfCell place{x, y};
        if (x % 2 == 0) put(place, y % 2 == 0 ? post(place) : glyph_of(picture_.edge(place), true));
        if (x % 2 == 0 || y % 2 == 1) continue;
        for (const int shift : {-1, 0, 1}) put(place, glyph_of(picture_.edge(place), false), shift);
      }
    }
  }

  Glyph post(HalfCell place) const {
    constexpr std::array<std::string_view, 16> joints = {"+", "╵", "╶", "└", "╷", "│", "┌", "├",
                                                         "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
    unsigned arms = 0;
    for (const Direction direction : directions) {
      const auto [x, y] = Cell{place.x, place.y}.step(direction);
      const bool inside = x >= 0 && y >= 0 && x <= 2 * picture_.width() && y <= 2 * picture_.height();
      if (inside && picture_.edge({x, y}) == Edge::wall) arms |= bit_of(direction);
    }
    return {joints[arms], arms == 0 ? dim : ""};
  }

  void draw_leg(const Leg& leg, Glyph glyph) {
    const int across = leg.to.x - leg.from.x;
    const int upward = leg.to.y - leg.from.y;
    for (int i = 0; i <= std::max(std::abs(across), std::abs(upward)); ++i) {
      put({leg.from.x + i * sign(across), leg.from.y + i * sign(upward)}, glyph);
    }
  }

  void draw_arrow(const Leg& leg) {
    const int across = sign(leg.to.x - leg.from.x);
    const int upward = sign(leg.to.y - leg.from.y);
    const int eighths = across == 0 ? 2 - 2 * upward : across * (2 - upward);
    put(leg.from, {arrow(eighths), yellow});
  }

  void draw_labels() {
    for (int x = window_.corner.x; x < window_.corner.x + window_.width; ++x) {
      for (int y = window_.corner.y; y < window_.corner.y + window_.height; ++y) {
        const std::vector<std::string_view> label = characters(picture_.look({x, y}).label);
        int shift = label.size() < 3 ? 0 : -1;
        for (std::size_t i = 0; i < std::min<std::size_t>(label.size(), 3); ++i) {
          put(middle_of({x, y}), {label[i]}, shift++);
        }
      }
    }
  }

  /// It stands beside a short label, and not on top of it.
  void draw_mouse(HalfCell place) {
    const Cell cell{place.x / 2, place.y / 2};
    put(place, mouse_glyph, place == middle_of(cell) && !picture_.look(cell).label.empty() ? -1 : 0);
  }

  /// The letter makes way for a label, and for the mouse.
  void mark(Cell cell, Glyph letter) {
    const bool taken = !picture_.look(cell).label.empty() || picture_.mouse == middle_of(cell);
    put(middle_of(cell), letter, taken ? -1 : 0);
  }

  std::string style_at(int column, int row) const {
    std::string style(glyphs_[row * columns_ + column].style);
    if (row % 2 == 0 || column % 4 == 0) return style;
    const std::optional<Tint>& tint = picture_.look({window_.corner.x + column / 4, window_.corner.y + row / 2}).tint;
    return tint ? fmt::format("{}{}{}", tint->style, style.empty() ? "" : ";", style) : style;
  }

  std::string line(int row, bool colour) const {
    std::string text;
    for (int column = 0; column < columns_;) {
      const std::string style = style_at(column, row);
      std::string run;
      for (; column < columns_ && style_at(column, row) == style; ++column) {
        run += glyphs_[row * columns_ + column].text;
      }
      text += ansi(run, style, colour && !style.empty());
    }
    return text;
  }

  const Picture& picture_;
  Window window_;
  int columns_;
  /// The bottom line first.
  std::vector<Glyph> glyphs_;
};

std::string legend(const Picture& picture, bool colour) {
  std::vector<std::string> entries;
  const auto add = [&](bool drawn, Glyph glyph, std::string_view name) {
    if (drawn && !name.empty()) entries.push_back(fmt::format("{} {}", ansi(glyph.text, glyph.style, colour), name));
  };
  add(!picture.wandering.empty(), wandering_glyph, picture.wandering_name);
  add(!picture.route.empty(), route_glyph, picture.route_name);
  add(picture.mouse.has_value(), mouse_glyph, "mouse");
  add(!picture.bumps.empty(), bump_glyph, "ran into");
  add(!picture.edges_drawn_as(Edge::unseen_wall).empty(), glyph_of(Edge::unseen_wall, false), picture.unseen_wall_name);
  add(!picture.edges_drawn_as(Edge::imagined_wall).empty(), glyph_of(Edge::imagined_wall, false), "no such wall");
  return entries.empty() ? "" : join(entries, "   ") + '\n';
}

}  // namespace

std::string draw_text(const Picture& picture, const Window& window, bool colour) {
  return Canvas(picture, window).text(colour);
}

std::string draw_text(const Picture& picture, bool colour) {
  std::string text = draw_text(picture, {{}, picture.width(), picture.height()}, colour) + legend(picture, colour);
  for (const std::string& line : picture.caption) text += printable_line(line) + '\n';
  return text;
}

}  // namespace arena::games::micromouse
