#include "arena/maze/draw_svg.hpp"

#include <algorithm>

#include "arena/core/svg.hpp"
#include "arena/maze/projection.hpp"

namespace arena::games::maze {
namespace {

// In pixels.
constexpr double caption_height = 24, caption_letter_width = 8;
/// Below these spacings, numbers and then rooms would only blot the picture.
constexpr double least_spacing_for_numbers = 30, least_spacing_for_rooms = 6;

constexpr std::array<std::string_view, 3> part_colours = {palette::orange, palette::blue, palette::yellow};

class Picture {
 public:
  Picture(const Maze& maze, Projection projection, Point size)
      : maze_(maze), centres_(std::move(projection.centres)), spacing_(projection.spacing), svg_(size.x, size.y) {}

  void draw_walls(const Lattice& lattice) {
    std::vector<Point> ends;
    const double half = spacing_ / 2;
    for (Room room = 0; room < maze_.size(); ++room) {
      for (const Lattice::Site side : {Lattice::Site{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const auto lies_there = [&](Room other) {
          return lattice.sites[other].column == lattice.sites[room].column + side.column &&
                 lattice.sites[other].row == lattice.sites[room].row + side.row;
        };
        if (std::ranges::any_of(maze_.neighbours(room), lies_there)) continue;
        const Point middle{centres_[room].x + side.column * half, centres_[room].y + side.row * half};
        ends.push_back({middle.x - side.row * half, middle.y - side.column * half});
        ends.push_back({middle.x + side.row * half, middle.y + side.column * half});
      }
    }
    svg_.segments(ends, {.width = width(0.05)});
  }

  void draw_lines(const std::vector<Hallway>& hallways, std::string_view colour, double share, bool dashed = false) {
    std::vector<Point> ends;
    for (const auto [from, to] : hallways) {
      if (from == to) {
        const Point loop{centres_[from].x + 0.3 * spacing_, centres_[from].y - 0.3 * spacing_};
        svg_.circle(loop, 0.2 * spacing_, "none", {colour, width(share)});
      }
      ends.insert(ends.end(), {centres_[from], centres_[to]});
    }
    svg_.segments(ends, {colour, width(share), dashed});
  }

  void draw_rooms(const std::vector<bool>& coloured, bool outlined) {
    const bool numbered = spacing_ >= least_spacing_for_numbers;
    const double radius = spacing_ * (numbered ? 0.26 : 0.18);
    for (Room room = 0; room < maze_.size() && spacing_ >= least_spacing_for_rooms; ++room) {
      if (!numbered && !outlined && !coloured[room]) continue;
      svg_.circle(centres_[room], radius, coloured[room] ? part_colours[coloring] : palette::paper,
                  {outlined ? palette::ink : palette::faint, width(0.02)});
      if (!numbered) continue;
      const std::string number = std::to_string(room);
      svg_.text(centres_[room], number, {.size = radius * (number.size() > 3 ? 0.7 : 0.9), .centred = true});
    }
    const double ring = std::max(0.32 * spacing_, 6.0);
    svg_.circle(centres_[maze_.finish], ring * (maze_.start == maze_.finish ? 1.25 : 1), "none", {palette::purple, 4});
    svg_.circle(centres_[maze_.start], ring, "none", {palette::green, 4});
  }

  Svg& svg() { return svg_; }

 private:
  double width(double share) const { return std::max(share * spacing_, 5 * share); }

  const Maze& maze_;
  std::vector<Point> centres_;
  double spacing_;
  Svg svg_;
};

void draw_legend(Svg& svg, const Scene& scene, double top) {
  svg.text({margin, top}, headline(scene.maze), {.bold = true});
  top += caption_height;
  svg.circle({margin + 8, top}, 6, "none", {palette::green, 3});
  svg.text({margin + 24, top}, "start");
  svg.circle({margin + 88, top}, 6, "none", {palette::purple, 3});
  svg.text({margin + 104, top}, "finish");
  for (const Part part : all_parts) {
    const std::string words = caption(scene, part);
    if (words.empty()) continue;
    top += caption_height;
    if (part == coloring) {
      svg.circle({margin + 8, top}, 7, part_colours[part], {});
    } else {
      svg.segments({{margin + 2, top}, {margin + 14, top}}, {part_colours[part], part == dfs ? 8.0 : 4.0});
    }
    const bool wrong = scene.mistakes && (*scene.mistakes)[part];
    svg.text({margin + 24, top}, words, {.colour = wrong ? palette::red : palette::ink});
  }
}

Point legend_size(const Scene& scene) {
  std::size_t letters = headline(scene.maze).size();
  int lines = 2;
  for (const Part part : all_parts) {
    const std::string words = caption(scene, part);
    letters = std::max(letters, words.size());
    if (!words.empty()) ++lines;
  }
  return {3 * margin + caption_letter_width * letters, caption_height * lines};
}

}  // namespace

std::string draw_svg(const Scene& scene) {
  const Maze& maze = scene.maze;
  std::optional<Lattice> walled = find_lattice(maze);
  if (walled && !walled->square) walled.reset();
  Projection projection = project(maze, walled);
  const Point size = projection.size;
  const Point legend = legend_size(scene);
  Picture picture(maze, std::move(projection), {std::max(size.x, legend.x), size.y + legend.y});

  if (walled) {
    picture.draw_walls(*walled);
  } else {
    picture.draw_lines(maze.hallways(), palette::ink, 0.04);
  }
  for (const Part part : {dfs, bfs}) {
    const Marks marks = marks_of(maze, scene.answer, part);
    picture.draw_lines(marks.steps, part_colours[part], part == dfs ? 0.28 : 0.11);
    picture.draw_lines(marks.leaps, palette::red, 0.07, true);
  }
  picture.draw_rooms(marks_of(maze, scene.answer, coloring).listed, !walled);
  draw_legend(picture.svg(), scene, size.y);
  return picture.svg().finish();
}

}  // namespace arena::games::maze
