// A game from outside draws as it is played, and records keep the drawings, so that a replay needs none of its code.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/playthrough.hpp"

namespace arena::referee {

struct Drawing {
  std::size_t turn = 0;
  /// How many actions the seat whose drawing it is had made.
  std::size_t own_actions = 0;
  /// One line: what was played in that turn.
  std::string caption;
  /// Text, or SVG.
  std::string content;

  std::string stored() const;
  /// Takes any bytes.
  static Drawing from_stored(std::string_view stored);

  bool is_svg() const;
  /// For a terminal.
  std::string text() const;
  /// A picture in which nothing can run, whatever an agent got into the content.
  std::string svg() const;
};

/// One seat's drawings. Of a long match it keeps every second, then every fourth and so on, and always the last.
class Album {
 public:
  bool wants(std::size_t turn) const { return turn % stride_ == 0; }
  /// Replaces an earlier one of the same turn.
  void add(Drawing drawing);
  std::vector<std::string> stored() const;

 private:
  std::vector<Drawing> drawings_;
  std::size_t bytes_ = 0;
  std::size_t stride_ = 1;
};

/// The last that was made before any action beyond those of `playthrough`.
Drawing latest_drawing(const Playthrough& playthrough);

/// What web/viewer.js plays.
std::string drawings_scene(const Playthrough& playthrough);
std::string_view drawings_viewer();

}  // namespace arena::referee
