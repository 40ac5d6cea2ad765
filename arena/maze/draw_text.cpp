#include "arena/maze/draw_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "arena/core/text.hpp"
#include "arena/maze/layout.hpp"

namespace arena::games::maze {
namespace {

constexpr Room most_rooms_drawn = 10'000;
constexpr Room most_rooms_listed = 500;
constexpr int widest_picture = 240;
/// Pictures stand side by side while they fit this many columns.
constexpr int page_width = 100;
constexpr std::size_t most_rooms_quoted = 30;

constexpr std::array<std::string_view, 3> part_styles = {"1;33", "1;34", "1;35"};
constexpr std::string_view start_style = "1;7;32", finish_style = "1;7;31", faint_style = "2";
constexpr std::string_view right_style = "32", wrong_style = "1;31";

std::string_view room_style(const Maze& maze, Room room, const Marks& marks, Part part) {
  if (room == maze.start) return start_style;
  if (room == maze.finish) return finish_style;
  return marks.listed[room] ? part_styles[part] : "";
}

/// Draws a maze on its lattice: a square one by its walls, and any other by its hallways.
class LatticePicture {
 public:
  LatticePicture(const Maze& maze, const Lattice& lattice, int label_width)
      : lattice_(lattice), step_(label_width + 1 + (label_width + 1) % 2), margin_(lattice.square ? 1 : 0) {
    if (lattice.square) {
      draw_walls(maze);
    } else {
      for (const Hallway& hallway : maze.hallways()) draw_hallway(hallway);
    }
  }

  void label(Room room, std::string_view text, int width, std::string_view style) {
    canvas_.put(column_of(room) - width / 2, row_of(room), text, style);
  }

  /// Leaves alone a pair of rooms that are not side by side.
  void mark_between(Hallway hallway, std::string_view symbol, std::string_view style) {
    const int across = std::abs(column_of(hallway.to) - column_of(hallway.from));
    const int down = std::abs(row_of(hallway.to) - row_of(hallway.from));
    if (down > 2 || across > (down == 0 && !lattice_.square ? 2 * step_ : step_)) return;
    canvas_.put((column_of(hallway.from) + column_of(hallway.to)) / 2, (row_of(hallway.from) + row_of(hallway.to)) / 2,
                symbol, style);
  }

  const Canvas& canvas() const { return canvas_; }

 private:
  int column_of(Room room) const { return lattice_.sites[room].column * step_ + step_ / 2 - 1 + margin_; }
  int row_of(Room room) const { return lattice_.sites[room].row * 2 + margin_; }

  void draw_walls(const Maze& maze) {
    const std::string wall = '+' + std::string(step_ - 1, '-') + '+';
    for (Room room = 0; room < maze.size(); ++room) {
      const int left = column_of(room) - step_ / 2;
      canvas_.put(left, row_of(room) - 1, wall);
      canvas_.put(left, row_of(room), '|' + std::string(step_ - 1, ' ') + '|');
      canvas_.put(left, row_of(room) + 1, wall);
    }
    for (const Hallway& hallway : maze.hallways()) {
      if (row_of(hallway.from) == row_of(hallway.to)) {
        mark_between(hallway, " ", {});
      } else {
        canvas_.put(column_of(hallway.from) - step_ / 2 + 1, (row_of(hallway.from) + row_of(hallway.to)) / 2,
                    std::string(step_ - 1, ' '));
      }
    }
  }

  void draw_hallway(Hallway hallway) {
    const int across = column_of(hallway.to) - column_of(hallway.from);
    const int down = row_of(hallway.to) - row_of(hallway.from);
    const int column = column_of(hallway.from) + across / 2;
    const int row = row_of(hallway.from) + down / 2;
    if (down == 0) {
      for (int x = column - std::abs(across) / 2; x < column + std::abs(across) / 2; ++x) {
        canvas_.put(x, row, "─", faint_style);
      }
      return;
    }
    const std::string_view slant = across * down > 0 ? "╲" : "╱";
    const std::string_view line = across == 0 ? "│" : slant;
    canvas_.put(column, row, canvas_.at(column, row).empty() ? line : "╳", faint_style);
  }

  const Lattice& lattice_;
  /// Columns from one site to the next; even, so that a slanting hallway has a middle.
  int step_;
  int margin_;
  Canvas canvas_;
};

std::optional<Lattice> drawable_lattice(const Maze& maze) {
  std::optional<Lattice> lattice = maze.size() <= most_rooms_drawn ? find_lattice(maze) : std::nullopt;
  return lattice && lattice->columns * 2 <= widest_picture ? lattice : std::nullopt;
}

Canvas list_hallways(const Maze& maze, const Marks& marks, Part part) {
  const int width = static_cast<int>(std::to_string(maze.size() - 1).size());
  Canvas canvas;
  for (Room room = 0; room < maze.size(); ++room) {
    canvas.put(0, room, fmt::format("{:>{}}", room, width), room_style(maze, room, marks, part));
    std::string line = maze.neighbours(room).empty() ? " has no hallway" : " leads to";
    for (const Room neighbour : maze.neighbours(room)) line += ' ' + std::to_string(neighbour);
    canvas.put(width, room, line);
  }
  return canvas;
}

Canvas draw_part(const Maze& maze, const Lattice& lattice, const Marks& marks, Part part) {
  LatticePicture picture(maze, lattice, 1);
  for (const Hallway& step : marks.steps) picture.mark_between(step, "•", part_styles[part]);
  for (const Hallway& leap : marks.leaps) picture.mark_between(leap, "!", wrong_style);
  for (Room room = 0; room < maze.size(); ++room) {
    if (part != coloring && (room == maze.start || room == maze.finish)) {
      picture.label(room, room == maze.start ? "S" : "F", 1, room_style(maze, room, marks, part));
    } else if (marks.listed[room]) {
      picture.label(room, "●", 1, part_styles[part]);
    } else if (!lattice.square) {
      picture.label(room, "·", 1, faint_style);
    }
  }
  return picture.canvas();
}

/// Places titled pictures side by side, and begins a new row of them when the page is full.
class Page {
 public:
  void add(std::string_view title, const Canvas& picture) {
    if (left_ > 0 && left_ + picture.width() > page_width) {
      left_ = 0;
      top_ = canvas_.height() + 1;
    }
    canvas_.put(left_, top_, title, "1");
    canvas_.paste(left_, top_ + 1, picture);
    left_ += std::max(picture.width(), static_cast<int>(title.size())) + 3;
  }

  const Canvas& canvas() const { return canvas_; }

 private:
  Canvas canvas_;
  int left_ = 0;
  int top_ = 0;
};

std::string draw_pictures(const Scene& scene, bool colour) {
  const Maze& maze = scene.maze;
  const Marks unmarked = marks_of(maze, {}, dfs);
  const std::optional<Lattice> lattice = drawable_lattice(maze);
  Page page;
  if (const std::optional<Canvas> numbered = draw_numbered(maze, unmarked, dfs)) page.add("rooms", *numbered);
  for (const Part part : all_parts) {
    if (!lattice || !scene.answer[part] || scene.answer[part]->empty()) continue;
    page.add(part_names[part], draw_part(maze, *lattice, marks_of(maze, scene.answer, part), part));
  }
  if (lattice && page.canvas().height() == 0) page.add("rooms", draw_part(maze, *lattice, unmarked, dfs));
  return page.canvas().height() > 0 ? page.canvas().text(colour) : "(too large to draw as text; try --format svg)\n";
}

std::string quote_rooms(const Rooms& rooms) {
  std::string text = " ";
  for (std::size_t i = 0; i < std::min(rooms.size(), most_rooms_quoted); ++i) text += ' ' + std::to_string(rooms[i]);
  return text + (rooms.size() > most_rooms_quoted ? " …\n" : "\n");
}

}  // namespace

std::optional<Canvas> draw_numbered(const Maze& maze, const Marks& marks, Part part) {
  const std::optional<Lattice> lattice = drawable_lattice(maze);
  if (!lattice)
    return maze.size() <= most_rooms_listed ? std::optional(list_hallways(maze, marks, part)) : std::nullopt;
  LatticePicture picture(maze, *lattice, static_cast<int>(std::to_string(maze.size() - 1).size()));
  for (Room room = 0; room < maze.size(); ++room) {
    const std::string number = std::to_string(room);
    picture.label(room, number, static_cast<int>(number.size()), room_style(maze, room, marks, part));
  }
  if (picture.canvas().width() > widest_picture) return std::nullopt;
  return picture.canvas();
}

std::string draw_text(const Scene& scene, bool colour) {
  std::string captions;
  for (const Part part : all_parts) {
    const std::string words = caption(scene, part);
    if (words.empty()) continue;
    const bool wrong = scene.mistakes && (*scene.mistakes)[part];
    captions += ansi(words, wrong ? wrong_style : right_style, colour && scene.mistakes) + '\n';
    if (scene.answer[part] && !scene.answer[part]->empty()) captions += quote_rooms(*scene.answer[part]);
  }
  return headline(scene.maze) + "\n\n" + draw_pictures(scene, colour) + (captions.empty() ? "" : "\n" + captions);
}

}  // namespace arena::games::maze
