#include <algorithm>

#include "arena/core/svg.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/drawing/picture.hpp"

namespace arena::games::micromouse {
namespace {

constexpr double cell_size = 36, margin = 30, line_height = 20, least_width = 620;
/// A generous guess, since the viewer chooses the font.
constexpr double character_width = 7.2;
constexpr std::string_view grey = "#7b8794";
constexpr Stroke wall_stroke{palette::ink, 3}, unseen_stroke{palette::faint, 3}, imagined_stroke{palette::red, 2, true},
    wandering_stroke{palette::sky, 3}, route_stroke{palette::orange, 5}, bump_stroke{palette::red, 3};

class Painter {
 public:
  explicit Painter(const Picture& picture)
      : picture_(picture),
        width_(std::max(least_width, picture.width() * cell_size + 2 * margin)),
        legend_y_(picture.height() * cell_size + 2 * margin + 10),
        caption_(wrapped(picture.caption, static_cast<std::size_t>((width_ - 2 * margin) / character_width))),
        svg_(width_, legend_y_ + line_height * (static_cast<double>(caption_.size()) + 1.25)) {}

  std::string paint() && {
    paint_floor();
    paint_edges(Edge::unseen_wall, unseen_stroke);
    paint_edges(Edge::imagined_wall, imagined_stroke);
    paint_edges(Edge::wall, wall_stroke);
    paint_legs(picture_.wandering, wandering_stroke);
    paint_legs(picture_.route, route_stroke);
    for (const Leg& leg : picture_.route) svg_.circle(at(leg.to), 4.5, palette::paper, {palette::orange, 2.5});
    if (picture_.mouse) paint_mouse(at(*picture_.mouse));
    for (const HalfCell bump : picture_.bumps) paint_bump(at(bump));
    paint_labels();
    paint_axes();
    paint_legend();
    double y = legend_y_;
    for (const std::string& line : caption_) svg_.text({margin, y += line_height}, line, {.size = 13});
    return svg_.finish();
  }

 private:
  Point at(HalfCell place, double right = 0, double down = 0) const {
    return {margin + place.x * cell_size / 2 + right,
            margin + (2 * picture_.height() - place.y) * cell_size / 2 + down};
  }

  void fill(Cell cell, std::string_view colour, double opacity) {
    svg_.rectangle(at({2 * cell.x, 2 * cell.y + 2}), cell_size, cell_size, colour, opacity);
  }

  void paint_floor() {
    for (int x = 0; x < picture_.width(); ++x) {
      for (int y = 0; y < picture_.height(); ++y) {
        if (const std::optional<Tint>& tint = picture_.look({x, y}).tint) fill({x, y}, tint->colour, 0.22);
      }
    }
    fill(picture_.start, palette::blue, 0.25);
    for (const Cell goal : picture_.goals) fill(goal, palette::green, 0.3);
  }

  void paint_edges(Edge kind, const Stroke& stroke) {
    std::vector<Point> ends;
    for (const HalfCell edge : picture_.edges_drawn_as(kind)) {
      for (const int way : {-1, 1}) ends.push_back(at({edge.x + way * (edge.x % 2), edge.y + way * (edge.y % 2)}));
    }
    svg_.segments(ends, stroke);
  }

  void paint_legs(const std::vector<Leg>& legs, const Stroke& stroke) {
    std::vector<Point> ends;
    for (const Leg& leg : legs) ends.insert(ends.end(), {at(leg.from), at(leg.to)});
    svg_.segments(ends, stroke);
  }

  void paint_mouse(Point place) { svg_.circle(place, 7, palette::purple, {palette::ink, 1.5}); }

  void paint_bump(Point place) {
    const auto [x, y] = place;
    svg_.segments({{x - 5, y - 5}, {x + 5, y + 5}, {x - 5, y + 5}, {x + 5, y - 5}}, bump_stroke);
  }

  void paint_labels() {
    constexpr std::size_t longest_label = 10;
    for (int x = 0; x < picture_.width(); ++x) {
      for (int y = 0; y < picture_.height(); ++y) {
        const CellLook& look = picture_.look({x, y});
        const std::string label = look.label.substr(0, longest_label);
        const double size = std::min(13.0, 52.0 / std::max<double>(1, static_cast<double>(label.size())));
        if (!label.empty()) svg_.text(at(middle_of({x, y})), label, {.size = size, .centred = true});
        if (!look.note.empty()) svg_.text(at(middle_of({x, y}), 8, 11.5), look.note, {8, grey, true});
      }
    }
    const auto paint_letter = [&](Cell cell, std::string_view letter) {
      svg_.text(at(middle_of(cell), -10, -9), letter, {.size = 11, .centred = true, .bold = true});
    };
    paint_letter(picture_.start, "S");
    for (const Cell goal : picture_.goals) paint_letter(goal, "G");
  }

  void paint_axes() {
    const Font font{10, grey, true};
    for (int x = 0; x < picture_.width(); ++x) svg_.text(at({2 * x + 1, 0}, 0, 13), std::to_string(x), font);
    for (int y = 0; y < picture_.height(); ++y) svg_.text(at({0, 2 * y + 1}, -14), std::to_string(y), font);
  }

  void paint_legend() {
    double x = margin;
    const auto name = [&](std::string_view text) {
      const Point symbol{x + 7, legend_y_};
      svg_.text({x + 20, legend_y_}, text, {.size = 11});
      x += 38 + 6 * static_cast<double>(text.size());
      return symbol;
    };
    const auto add_line = [&](bool drawn, const Stroke& stroke, std::string_view text) {
      if (!drawn || text.empty()) return;
      const Point middle = name(text);
      svg_.polyline({{middle.x - 7, middle.y}, {middle.x + 7, middle.y}}, stroke);
    };
    add_line(!picture_.wandering.empty(), wandering_stroke, picture_.wandering_name);
    add_line(!picture_.route.empty(), route_stroke, picture_.route_name);
    if (picture_.mouse) paint_mouse(name("mouse"));
    if (!picture_.bumps.empty()) paint_bump(name("ran into"));
    add_line(!picture_.edges_drawn_as(Edge::unseen_wall).empty(), unseen_stroke, picture_.unseen_wall_name);
    add_line(!picture_.edges_drawn_as(Edge::imagined_wall).empty(), imagined_stroke, "no such wall");
  }

  const Picture& picture_;
  double width_;
  double legend_y_;
  std::vector<std::string> caption_;
  Svg svg_;
};

}  // namespace

std::string draw_svg(const Picture& picture) { return Painter(picture).paint(); }

}  // namespace arena::games::micromouse
