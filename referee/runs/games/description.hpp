#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/core/game.hpp"
#include "arena/core/json.hpp"

namespace arena::referee {

/// What a game from outside says of itself.
struct GameDescription {
  GameInfo info;
  double worst_score = 0;
  double best_score = 1;
  /// 0 if the author gave none.
  std::size_t step_limit = 0;
  std::size_t fewest_seats = 1;
  std::size_t greatest_seats = 1;
  bool open_actions = false;
  /// Each setting's default, or its choices, as the author typed them.
  Json settings;

  /// Reads the rules' answer to `describe`, with a member "fingerprint". Throws `InputError` with no place.
  explicit GameDescription(std::string_view json);

  std::size_t seats(const Settings& complete) const;
  /// As the rules are given them. Throws `InputError` for a value of the wrong kind.
  Json typed_settings(const Settings& complete) const;
};

/// Whether it is letters, digits, - and _ alone, and so safe in a path, a command and a heading.
bool is_plain_name(std::string_view name);

}  // namespace arena::referee
