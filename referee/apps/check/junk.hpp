#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/core/json.hpp"

namespace arena::referee {

/// Is in one of the junk strings, to show whether a drawing takes an agent's text for markup.
inline constexpr std::string_view junk_markup = "<junk & \"more\">";

/// What a careless or a sly agent might send in place of one of `actions`: other kinds of value, broken JSON, and those
/// actions with one part at an extreme.
std::vector<std::string> junk_actions(const Json& actions);

/// Picks out, among all the examples that a game lists, a few of each shape.
class ShapeSampler {
 public:
  /// Whether it is worth making junk of, beside those that were.
  bool takes(const Json& action);

 private:
  /// Text within an action may say which kind it is, so a shape has room for a few such texts.
  std::map<std::string, std::set<std::string>> texts_by_shape_;
};

}  // namespace arena::referee
