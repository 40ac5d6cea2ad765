#pragma once

#include <memory>
#include <string_view>

#include "arena/core/json_view.hpp"
#include "arena/core/text_protocol.hpp"

namespace arena::referee {

/// The protocol of `json:` programs, one object a line: `start`, an arena.v1.Start, then observations and actions in
/// turn. `view` outlives it.
std::unique_ptr<TextProtocol> make_json_lines(const JsonView& view, std::string_view start);

}  // namespace arena::referee
