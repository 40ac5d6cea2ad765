#pragma once

#include <optional>
#include <string>

#include "referee/base/system/terminal.hpp"

namespace arena::referee {

/// Takes over the terminal, and gives it back as it was when destroyed or when a signal ends the program.
/// With no terminal, keys come from stdin and nothing is drawn. There is one at a time.
class KeyboardScreen {
 public:
  /// What `key` gives when the screen must be drawn again.
  static constexpr int resized = -1;

  KeyboardScreen();
  KeyboardScreen(const KeyboardScreen&) = delete;
  KeyboardScreen& operator=(const KeyboardScreen&) = delete;
  ~KeyboardScreen();

  bool interactive() const { return interactive_; }
  void draw(const std::string& screen) const;
  /// A character or a `Key`; empty when the person wants to leave (q, Ctrl-C, Ctrl-D) or the input ends.
  std::optional<int> key(bool q_leaves = true) const;

 private:
  bool interactive_;
};

}  // namespace arena::referee
