#pragma once

#include <memory>
#include <string>

#include "plugins/minesweeper/strategy/champion.hpp"
#include "plugins/minesweeper/strategy/safest.hpp"

namespace arena::strategy {

/// A strategy with its settings.
struct Candidate {
  bool is_champion = false;
  Safest::Taste taste;
  Champion::Effort effort;
  Model model = trained_model();
};

/// Reads `probability` or `champion`, perhaps followed by `,SETTING=VALUE`s. Throws `InputError`.
Candidate parse_candidate(std::string_view text);

/// Of its weights and all its settings.
std::string fingerprint_of(const Candidate& candidate);

/// A candidate in one game. The candidate must outlive it.
class Player {
 public:
  explicit Player(const Candidate& candidate);

  /// `knowledge` must have no cell that is certain.
  Champion::Decision decide(Knowledge& knowledge);

 private:
  std::unique_ptr<Champion> champion_;
  std::unique_ptr<Safest> safest_;
};

}  // namespace arena::strategy
