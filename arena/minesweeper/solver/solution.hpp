#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/minesweeper/sat/prover.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

using sat::Certainty;

/// Of a cell that is a mine in `mined` of all `layouts`, which may be counts or shares.
template <class Number>
Certainty certainty_of(const Number& mined, const Number& layouts) {
  if (mined == 0) return Certainty::safe;
  return mined == layouts ? Certainty::mine : Certainty::either;
}

enum class Method { automaton, counting, sat };
/// In the order of `Method`.
inline constexpr std::array<std::string_view, 3> method_names = {"automaton", "counting", "sat"};

/// Clues that no layout fits, whatever the other clues are.
struct Conflict {
  /// Their cells, ascending.
  std::vector<int> clues;
  /// Whether the mine count is a part of it.
  bool with_count = false;
  /// Whether it has been proved that no part can be left out.
  bool minimal = false;
};

/// The answers about a position. Each is exact, or else empty: none is an estimate.
struct Solution {
  Method method = Method::counting;
  std::optional<bool> consistent;
  /// The number of layouts, in decimal.
  std::optional<std::string> layouts;
  /// By cell, if consistent. A clue is safe and a flag is a mine.
  std::vector<Certainty> certainties;
  /// By cell, the chance of a mine, if consistent and counted.
  std::vector<double> probabilities;
  std::optional<Conflict> conflict;

  /// Whether exactly one layout fits.
  std::optional<bool> unique() const;
  /// Whether consistency and every cell are decided.
  bool decided() const;
};

struct SolveOptions {
  /// If empty: the automaton for a line, else counting, and SAT where that is too hard.
  std::optional<Method> method;
  std::int64_t counting_units = 1'000'000'000;
  sat::Budget sat_budget;
};

/// `Method::automaton` needs a position that `is_line`.
Solution solve_position(const Position& position, const SolveOptions& options = {});

}  // namespace arena::games::minesweeper
