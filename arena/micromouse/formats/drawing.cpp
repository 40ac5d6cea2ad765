// Lines of posts and lines of cells in turn, top first. The top line tells how many characters wide a cell is.
#include <fmt/core.h>

#include <optional>

#include "arena/core/text.hpp"
#include "arena/micromouse/formats/cell_sides.hpp"
#include "arena/micromouse/formats/formats.hpp"

namespace arena::games::micromouse {
namespace {

constexpr std::string_view posts = "o+.";
/// Indentation, and what a spreadsheet puts around a line.
constexpr std::string_view margins = " \t\",;";

bool is_post(char c) { return posts.find(c) != std::string_view::npos; }

/// The distance between posts if `line` could be the top wall, and else 0.
std::size_t pitch_of(std::string_view line) {
  const std::size_t pitch = line.find_first_of(posts, 1);
  if (pitch == std::string_view::npos || pitch < 2 || !is_post(line[0])) return 0;
  // With the usual characters, a wall is known even if it has mistakes. With any others it must be regular.
  const bool usual = line.find_first_not_of("o+.-_= ") == std::string_view::npos &&
                     line.find_first_of("-_=") != std::string_view::npos;
  const bool regular = line.back() == line.front() && line.starts_with(line.substr(pitch)) && line[pitch / 2] != ' ';
  const bool board_row = line.find_first_not_of(".*F012345678 ") == std::string_view::npos;
  return usual || (regular && line.size() > pitch + 1 && !board_row) ? pitch : 0;
}

std::string expand_tabs(std::string_view line, std::size_t tab_stop) {
  std::string expanded;
  for (const char c : line) expanded.append(c == '\t' ? tab_stop - expanded.size() % tab_stop : 1, c == '\t' ? ' ' : c);
  return expanded;
}

/// One byte for each character, so that a symbol in a cell shifts nothing.
std::string single_bytes(std::string_view line) {
  std::string bytes;
  for (const char c : line) {
    if ((c & 0xC0) != 0x80) bytes += (c & 0x80) != 0 ? '~' : c;
  }
  return bytes;
}

/// `line` without its margins, and with tabs as wide as makes it `length` long.
std::string straightened(std::string_view line, std::size_t length) {
  const std::string bytes = single_bytes(line);
  std::string text;
  for (const std::size_t tab_stop : {8, 2, 4}) {
    text = trim(expand_tabs(bytes, tab_stop), margins);
    if (text.size() == length) break;
  }
  return text;
}

bool is_footer(std::string_view line) {
  return !line.starts_with('|') && pitch_of(line) == 0 && line.find_first_not_of("o+. ") != std::string_view::npos;
}

struct Row {
  std::size_t line = 0;
  std::string text;
};

/// The lines from the top wall to the bottom one, without blank lines and comments. Empty if there is no top wall.
std::vector<Row> drawing_rows(const SourceFile& file) {
  std::vector<Row> rows;
  for (const Line& line : file.lines()) {
    const std::string text = single_bytes(trim(line.text, margins));
    if (rows.empty()) {
      if (pitch_of(text) != 0) rows.push_back({line.number, text});
      continue;
    }
    const std::size_t length = rows.front().text.size();
    std::string straight = straightened(line.text, length);
    // A wall may be drawn with "#", so only a line that is not shaped like a row can be a comment.
    const bool shaped = straight.size() == length && straight.front() == straight.back();
    if (shaped || !without_comment(text).empty()) rows.push_back({line.number, std::move(straight)});
  }
  while (rows.size() > 1 && is_footer(rows.back().text)) rows.pop_back();
  return rows;
}

class DrawingReader {
 public:
  explicit DrawingReader(const SourceFile& file)
      : file_(file), rows_(drawing_rows(file)), pitch_(pitch_of(rows_.front().text)) {}

  Maze read() const {
    const Row& top = rows_.front();
    Maze maze = walled_maze(file_, top.line, (top.text.size() - 1) / pitch_, rows_.size() / 2);
    for (std::size_t i = 0; i < rows_.size(); ++i) check_shape(rows_[i], i % 2 == 0);
    if (rows_.size() % 2 == 0) file_.fail(rows_.back().line, "the drawing ends without its bottom wall");

    std::vector<CellSides> sides;
    for (const Cell cell : maze.cells()) sides.push_back(sides_of(cell, maze));
    open_sides(file_, sides, maze);
    read_marks(maze);
    return maze;
  }

 private:
  const Row& row_at(int half_y) const { return rows_[rows_.size() - 1 - half_y]; }

  void check_shape(const Row& row, bool of_posts) const {
    const bool has_posts = is_post(row.text.front()) && is_post(row.text.back());
    if (of_posts && !has_posts) file_.fail(row.line, "expected a line of posts, which begins and ends with o, + or .");
    if (!of_posts && pitch_of(row.text) != 0) file_.fail(row.line, "expected a line of cells between two of posts");

    const std::size_t length = rows_.front().text.size();
    if (row.text.size() != length) {
      file_.fail(row.line, fmt::format("this line has {} and the top wall has {}: one was lost or added, or the outer "
                                       "wall has a gap",
                                       counted(row.text.size(), "character"), length));
    }
    for (std::size_t column = 0; column < length; ++column) {
      const char c = row.text[column];
      const bool misplaced = c == '|' || (of_posts && c == row.text.front());
      if (column % pitch_ == 0 || !misplaced) continue;
      file_.fail(row.line, fmt::format("the '{}' at character {} is out of line: posts are {} characters apart", c,
                                       column + 1, pitch_));
    }
  }

  CellSides sides_of(Cell cell, const Maze& maze) const {
    CellSides sides{.line = row_at(middle_of(cell).y).line};
    for (const Direction side : directions) {
      const HalfCell edge = edge_of(cell, side);
      const Row& row = row_at(edge.y);
      if (row.text[edge.x * pitch_ / 2] != ' ') continue;
      sides.open |= bit_of(side);
      if (!maze.contains(cell.step(side))) sides.line = row.line;
    }
    return sides;
  }

  void read_marks(Maze& maze) const {
    std::optional<Cell> start;
    std::vector<Cell> goals;
    for (const Cell cell : maze.cells()) {
      const Row& row = row_at(middle_of(cell).y);
      const std::string_view inside = std::string_view(row.text).substr(cell.x * pitch_ + 1, pitch_ - 1);
      if (inside.find_first_of("Gg") != std::string_view::npos) goals.push_back(cell);
      if (inside.find_first_of("Ss") == std::string_view::npos) continue;
      if (start) file_.fail(row.line, fmt::format("both {} and {} are marked S", to_text(*start), to_text(cell)));
      start = cell;
    }
    if (start) maze.set_start(*start);
    if (!goals.empty()) maze.set_goals(std::move(goals));
  }

  const SourceFile& file_;
  std::vector<Row> rows_;
  std::size_t pitch_;
};

std::string line_of_posts(const Maze& maze, int y, Direction side) {
  std::string line = "o";
  for (int x = 0; x < maze.width(); ++x) line += maze.is_open({x, y}, side) ? "   o" : "---o";
  return line + '\n';
}

std::string line_of_cells(const Maze& maze, int y) {
  std::string line = "|";
  for (int x = 0; x < maze.width(); ++x) {
    const Cell cell{x, y};
    const std::string start = cell == maze.start() ? "S" : " ";
    line += maze.is_goal(cell) ? start + "G " : " " + start + " ";
    line += maze.is_open(cell, Direction::right) ? ' ' : '|';
  }
  return line + '\n';
}

}  // namespace

bool looks_like_drawing(const SourceFile& file) { return drawing_rows(file).size() >= 2; }

Maze read_drawing(const SourceFile& file) { return DrawingReader(file).read(); }

std::string write_drawing(const Maze& maze) {
  std::string text = line_of_posts(maze, maze.height() - 1, Direction::up);
  for (int y = maze.height() - 1; y >= 0; --y) text += line_of_cells(maze, y) + line_of_posts(maze, y, Direction::down);
  return text;
}

}  // namespace arena::games::micromouse
