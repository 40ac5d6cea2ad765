#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "referee/apps/server/ledger.hpp"

namespace arena::referee::server {

/// Where the contest stands, by its rules and the organiser's switches.
struct Phase {
  /// The last moment at which a submission counts.
  std::optional<Moment> deadline;
  bool open = true;
  /// The last moment that the board shows.
  std::optional<Moment> frozen_at;
  /// It stays closed then, wherever the deadline is moved.
  bool released = false;

  bool operator==(const Phase&) const = default;
};

/// The rules' times are held against `moment`, which may lie a little in the past.
Phase phase_now(const Rules& rules, const Ledger& ledger, Moment moment = now());

inline constexpr std::array<std::string_view, 5> switch_actions = {"freeze", "unfreeze", "close", "reopen", "release"};

/// Does one of `switch_actions`, and logs it. Throws `InputError` if it cannot be done now.
/// Times are whole seconds, so a freeze waits for its own to end: the board shows nothing sent after it returns.
void throw_switch(Ledger& ledger, const Rules& rules, const std::string& action, const std::string& actor);

}  // namespace arena::referee::server
