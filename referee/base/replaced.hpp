#pragma once

#include <string>
#include <string_view>

namespace arena::referee {

/// `text` with `by` for each `mark`. What is put in is not searched again, and an empty `mark` changes nothing.
inline std::string replaced(std::string text, std::string_view mark, std::string_view by) {
  for (std::size_t at = 0; !mark.empty() && (at = text.find(mark, at)) != std::string::npos; at += by.size()) {
    text.replace(at, mark.size(), by);
  }
  return text;
}

}  // namespace arena::referee
