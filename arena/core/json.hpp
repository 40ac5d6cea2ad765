#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace arena {

/// An object's members stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one line, unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
inline std::string dumped(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace arena
