#pragma once

#include <cstddef>
#include <string_view>

namespace arena::games::maze {

/// Splits a maze or an answer into words. Spaces, commas, semicolons and quotes part them, a bracket is a word of its
/// own, and "#" or "//" begins a comment.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  /// Empty at the end of the text.
  std::string_view take();
  std::string_view peek() const { return Words(*this).take(); }
  void skip_rest_of_line();

  /// The line of the word last taken, from 1.
  std::size_t line() const { return line_; }
  /// The text after the word last taken.
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  std::size_t line_ = 1;
};

}  // namespace arena::games::maze
