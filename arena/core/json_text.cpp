#include "arena/core/json_text.hpp"

#include "arena/core/json.hpp"

namespace arena {

JsonText JsonText::verbatim(std::string_view json) {
  JsonText value;
  value.text_.clear();
  for (const char& letter : json) value.text_ += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  return value;
}

std::string JsonText::quoted(std::string_view value) { return verbatim(dumped(printable(value))).text_; }

}  // namespace arena
