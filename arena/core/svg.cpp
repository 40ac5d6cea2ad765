#include "arena/core/svg.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"

namespace arena {
namespace {

std::string attributes(const Stroke& stroke) {
  if (stroke.width == 0) return "";
  return fmt::format(R"( stroke="{}" stroke-width="{:g}")", stroke.colour, stroke.width) +
         (stroke.dashed ? fmt::format(R"( stroke-dasharray="{:g} {:g}")", stroke.width, stroke.width * 2.5) : "");
}

}  // namespace

Svg::Svg(double width, double height)
    : body_(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" )"
                        R"(viewBox="0 0 {0:g} {1:g}" font-family="sans-serif" stroke-linecap="round" )"
                        "stroke-linejoin=\"round\">\n",
                        width, height)) {
  rectangle({}, width, height, palette::paper);
}

void Svg::rectangle(Point corner, double width, double height, std::string_view fill, double opacity) {
  body_ += fmt::format("<rect x=\"{:g}\" y=\"{:g}\" width=\"{:g}\" height=\"{:g}\" fill=\"{}\"{}/>\n", corner.x,
                       corner.y, width, height, fill, opacity < 1 ? fmt::format(R"( opacity="{:.2f}")", opacity) : "");
}

void Svg::circle(Point centre, double radius, std::string_view fill, const Stroke& outline) {
  body_ += fmt::format("<circle cx=\"{:g}\" cy=\"{:g}\" r=\"{:g}\" fill=\"{}\"{}/>\n", centre.x, centre.y, radius, fill,
                       attributes(outline));
}

void Svg::polyline(const std::vector<Point>& points, const Stroke& stroke) { path(points, points.size(), stroke); }

void Svg::segments(const std::vector<Point>& ends, const Stroke& stroke) { path(ends, 2, stroke); }

void Svg::path(const std::vector<Point>& points, std::size_t points_a_line, const Stroke& stroke) {
  if (points.empty()) return;
  body_ += R"(<path fill="none" d=")";
  for (std::size_t i = 0; i < points.size(); ++i) {
    body_ += fmt::format("{}{:g} {:g}", i % points_a_line == 0 ? 'M' : 'L', points[i].x, points[i].y);
  }
  body_ += '"' + attributes(stroke) + "/>\n";
}

void Svg::text(Point at, std::string_view text, const Font& font) {
  body_ += fmt::format("<text x=\"{:g}\" y=\"{:g}\" dy=\".35em\" font-size=\"{:g}\" fill=\"{}\"{}{}>{}</text>\n", at.x,
                       at.y, font.size, font.colour, font.centred ? R"( text-anchor="middle")" : "",
                       font.bold ? R"( font-weight="bold")" : "", escape_xml(text));
}

}  // namespace arena
