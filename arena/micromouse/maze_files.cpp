#include "arena/micromouse/maze_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/formats/formats.hpp"

namespace arena::games::micromouse {
namespace {

/// The largest maze takes about 1 MiB in the wordiest format.
constexpr std::size_t largest_file_mib = 8;

struct Writer {
  std::string_view format;
  std::string_view extension;
  std::string (*write)(const Maze&);
  bool holds_start = false;
  bool holds_goals = false;
};

constexpr std::array<Writer, 5> writers = {{
    {"numeric", ".txt", write_numeric, false, true},
    {"square", ".txt", write_square},
    {"drawing", ".txt", write_drawing, true, true},
    {"num", ".num", write_num},
    {"binary", ".maz", write_binary},
}};

std::optional<std::string> what_is_lost(const Maze& maze, const Writer& writer) {
  const bool square = maze.width() == maze.height();
  const std::string size = fmt::format("{}x{}", maze.width(), maze.height());
  if (writer.format == "square" && !square) return "a " + size + " maze, which is not square";
  if (writer.format == "binary" && size != "16x16" && size != "32x32") {
    return "a " + size + " maze, only 16x16 and 32x32";
  }
  if (!writer.holds_start && maze.start() != Cell{}) {
    return "a start other than (0,0); choose 'drawing', or give it up with --set start=0,0";
  }
  if (!writer.holds_goals && maze.goals() != maze.centre()) {
    return "a goal other than the centre; choose 'numeric' or 'drawing', or give it up with --set goal_cells=centre";
  }
  return std::nullopt;
}

Maze read_numbers(const SourceFile& file) {
  const std::vector<NumberRow> rows = number_rows(file);
  if (rows.empty()) {
    file.fail(0, "this is no micromouse maze: it has neither a top wall such as o---o---o nor lines of numbers");
  }
  for (const NumberRow& row : rows) {
    if (!row.stray.empty()) file.fail(row.line, fmt::format("'{}' is not a whole number", excerpt(row.stray)));
  }
  return looks_like_num(rows) ? read_num(file, rows) : read_numeric(file, rows);
}

}  // namespace

bool looks_like_maze(const SourceFile& file) {
  if (looks_like_binary(file)) return true;
  // The beginning is enough to tell, and another game's file may be huge.
  constexpr std::size_t bytes_looked_at = 64 << 10;
  const SourceFile beginning(file.path(), file.text().substr(0, bytes_looked_at));
  if (looks_like_drawing(beginning)) return true;
  const std::vector<NumberRow> rows = number_rows(beginning);
  return !rows.empty() && (looks_like_num(rows) || looks_like_numeric(rows));
}

Maze read_maze(const SourceFile& file) {
  if (file.bytes().size() > largest_file_mib << 20) {
    file.fail(0, fmt::format("the file is larger than {} MiB, the limit for a maze of up to {}x{}", largest_file_mib,
                             longest_side, longest_side));
  }
  if (looks_like_binary(file)) return read_binary(file);
  if (trim(file.text()).empty()) file.fail(0, "the file is empty");
  return looks_like_drawing(file) ? read_drawing(file) : read_numbers(file);
}

WrittenFile write_maze(const Maze& maze, const std::string& name, std::string_view format) {
  const auto* const writer = std::ranges::find(writers, format, &Writer::format);
  if (writer == writers.end()) throw InputError(fmt::format("there is no maze format '{}'", excerpt(format)));
  if (const std::optional<std::string> lost = what_is_lost(maze, *writer)) {
    throw InputError(name, 0, fmt::format("the {} format cannot hold {}", format, *lost));
  }
  return {std::string(writer->extension), writer->write(maze)};
}

}  // namespace arena::games::micromouse
