#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "referee/results/standings/statistics.hpp"

namespace arena::referee {

/// What two entrants did against each other on one instance, in all rotations of the seats: one sample.
struct Bout {
  std::uint32_t instance, first, second;
  float points;  ///< The first's: 1 a win, 0.5 a draw.
  float games;
};

struct Rating {
  double elo = 0;
  Interval ci95;
};

/// A Bradley-Terry fit on the Elo scale, with a mean of 1500. The order of the bouts changes nothing.
/// Each question costs some ten passes over the pairs that met, so keep the answers.
class Ratings {
 public:
  /// A bout without games, or of an entrant against itself, says nothing and is left out.
  Ratings(std::size_t entrants, std::vector<Bout> bouts);

  /// Empty for one that has no bout.
  std::optional<Rating> of(std::size_t entrant) const;

  /// Whether the 95% interval of the difference of their ratings leaves out zero. Never, if no chain of bouts links
  /// them.
  bool tells_apart(std::size_t one, std::size_t other) const;

 private:
  class Evidence;
  std::shared_ptr<const Evidence> evidence_;
};

}  // namespace arena::referee
