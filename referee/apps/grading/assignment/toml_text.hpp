#pragma once

#include <string>
#include <string_view>

#include "arena/core/text.hpp"

namespace arena::referee::grading {

/// `text` as a quoted TOML string or key.
inline std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : printable_line(text)) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace arena::referee::grading
