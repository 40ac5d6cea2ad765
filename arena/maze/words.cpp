#include "arena/maze/words.hpp"

#include <algorithm>

namespace arena::games::maze {
namespace {

bool is_separator(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == ',' || letter == ';' || letter == '"';
}

bool is_bracket(char letter) { return letter == '(' || letter == ')'; }

bool begins_comment(std::string_view text) { return text.starts_with('#') || text.starts_with("//"); }

/// Answers run to millions of digits, so those are passed over first.
std::size_t word_length(std::string_view text) {
  if (is_bracket(text[0])) return 1;
  std::size_t length = 1;
  while (length < text.size() && text[length] >= '0' && text[length] <= '9') ++length;
  while (length < text.size() && !is_separator(text[length]) && !is_bracket(text[length]) &&
         !begins_comment(text.substr(length))) {
    ++length;
  }
  return length;
}

}  // namespace

std::string_view Words::take() {
  std::size_t line = line_;
  while (!rest_.empty()) {
    if (is_separator(rest_[0])) {
      if (rest_[0] == '\n') ++line;
      rest_.remove_prefix(1);
    } else if (begins_comment(rest_)) {
      skip_rest_of_line();
    } else {
      const std::string_view word = rest_.substr(0, word_length(rest_));
      rest_.remove_prefix(word.size());
      line_ = line;
      return word;
    }
  }
  return {};
}

void Words::skip_rest_of_line() { rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size())); }

}  // namespace arena::games::maze
