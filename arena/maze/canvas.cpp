#include "arena/maze/canvas.hpp"

#include <algorithm>

#include "arena/core/text.hpp"

namespace arena::games::maze {

void Canvas::put(int column, int row, std::string_view text, std::string_view style) {
  if (row >= height()) rows_.resize(row + 1);
  std::vector<Glyph>& glyphs = rows_[row];
  for (; !text.empty(); ++column) {
    std::size_t bytes = 1;
    while (bytes < text.size() && (text[bytes] & 0xC0) == 0x80) ++bytes;
    if (column >= std::ssize(glyphs)) glyphs.resize(column + 1);
    glyphs[column] = {std::string(text.substr(0, bytes)), style};
    text.remove_prefix(bytes);
    width_ = std::max(width_, column + 1);
  }
}

void Canvas::paste(int column, int row, const Canvas& other) {
  for (int y = 0; y < other.height(); ++y) {
    for (int x = 0; x < std::ssize(other.rows_[y]); ++x) {
      put(column + x, row + y, other.rows_[y][x].character, other.rows_[y][x].style);
    }
  }
}

std::string_view Canvas::at(int column, int row) const {
  if (row >= height() || column >= std::ssize(rows_[row])) return {};
  return rows_[row][column].character;
}

Canvas Canvas::cropped(int column, int row, int width, int height) const {
  Canvas part;
  for (int y = row; y < std::min(row + height, this->height()); ++y) {
    for (int x = column; x < column + width && x < std::ssize(rows_[y]); ++x) {
      part.put(x - column, y - row, rows_[y][x].character, rows_[y][x].style);
    }
  }
  return part;
}

std::string Canvas::text(bool colour) const {
  std::string text;
  for (const std::vector<Glyph>& glyphs : rows_) {
    for (std::size_t next = 0; next < glyphs.size();) {
      const std::string_view style = glyphs[next].style;
      std::string run;
      for (; next < glyphs.size() && glyphs[next].style == style; ++next) {
        run += glyphs[next].character.empty() ? " " : glyphs[next].character;
      }
      text += ansi(run, style, colour && !style.empty());
    }
    text += '\n';
  }
  return text;
}

}  // namespace arena::games::maze
