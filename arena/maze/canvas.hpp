#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::games::maze {

/// Characters in rows and columns, each with an ANSI style. It grows to hold what is put on it.
class Canvas {
 public:
  /// Each character of the UTF-8 `text` takes one column. `style` must outlive the canvas.
  void put(int column, int row, std::string_view text, std::string_view style = {});
  void paste(int column, int row, const Canvas& other);
  /// Empty where nothing was put.
  std::string_view at(int column, int row) const;

  int width() const { return width_; }
  int height() const { return static_cast<int>(rows_.size()); }

  Canvas cropped(int column, int row, int width, int height) const;
  /// Each line ends with a newline.
  std::string text(bool colour) const;

 private:
  struct Glyph {
    std::string character;
    std::string_view style;
  };

  std::vector<std::vector<Glyph>> rows_;
  int width_ = 0;
};

}  // namespace arena::games::maze
