#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena {

/// Colours that stay apart under the common kinds of colour blindness (Okabe and Ito's palette).
namespace palette {
inline constexpr std::string_view ink = "#1f2933", faint = "#cbd2d9", paper = "#ffffff", blue = "#0072b2",
                                  sky = "#56b4e9", green = "#009e73", yellow = "#f0e442", orange = "#e69f00",
                                  red = "#d55e00", purple = "#cc79a7";
}

struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  std::string_view colour = palette::ink;
  double width = 1;
  bool dashed = false;
};

struct Font {
  double size = 14;
  std::string_view colour = palette::ink;
  bool centred = false;
  bool bold = false;
};

/// Builds an SVG picture on a paper background. Later shapes lie on top.
class Svg {
 public:
  Svg(double width, double height);

  void rectangle(Point corner, double width, double height, std::string_view fill, double opacity = 1);
  void circle(Point centre, double radius, std::string_view fill, const Stroke& outline = {.width = 0});
  void polyline(const std::vector<Point>& points, const Stroke& stroke);
  /// Separate lines, each between two consecutive points, as one shape.
  void segments(const std::vector<Point>& ends, const Stroke& stroke);
  /// `at` is the vertical middle of the text. Any text is safe.
  void text(Point at, std::string_view text, const Font& font = {});

  std::string finish() const { return body_ + "</svg>\n"; }

 private:
  void path(const std::vector<Point>& points, std::size_t points_a_line, const Stroke& stroke);

  std::string body_;
};

}  // namespace arena
