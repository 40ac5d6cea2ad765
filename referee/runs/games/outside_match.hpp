#pragma once

#include <memory>
#include <string_view>

#include "referee/runs/games/description.hpp"
#include "referee/runs/games/rules.hpp"

namespace arena::referee {

/// Where a game with no `step_limit` of its own is cut off.
inline constexpr std::size_t backstop_steps = 100'000;

/// `start` is the request of that name, without its line for a drawing. `rules` and `description` outlive the match.
std::unique_ptr<Match> start_outside_match(const Rules& rules, const GameDescription& description, std::size_t seats,
                                           std::string_view start);

}  // namespace arena::referee
