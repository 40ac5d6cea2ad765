#pragma once

#include <string>
#include <vector>

#include "arena/core/json.hpp"

namespace arena::referee {

/// Is in one of the junk strings, to show whether a drawing takes an agent's text for markup.
inline constexpr std::string_view junk_markup = "<junk & \"more\">";

/// What a careless or a sly agent might send in place of one of `actions`: other kinds of value, broken JSON, and those
/// actions with one part at an extreme.
std::vector<std::string> junk_actions(const Json& actions);

}  // namespace arena::referee
