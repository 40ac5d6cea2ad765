#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/match.hpp"
#include "arena/minesweeper/rules/minefield.hpp"

namespace arena::games::flags {

using minesweeper::Board;
using minesweeper::Grid;

/// A match has up to one pick for each cell, and an agent looks at the whole board for each.
inline constexpr int most_cells = 10'000;

/// Why two cannot play on such a board, if so.
std::optional<std::string> board_problem(const Grid& grid, int mines);

/// An instance's board. Throws `InputError` if `data` is none.
Board decode_board(std::string_view data);

/// One legal action.
struct Pick {
  std::size_t seat = 0;
  int cell = 0;
  bool hit = false;
  /// How many of the field's open cells were open before it.
  std::size_t open_before = 0;
  std::string note;
};

class FlagsMatch final : public Match {
 public:
  /// The board has no `board_problem`.
  explicit FlagsMatch(const Board& board) : field_(board), is_found_(board.grid.cells()) {}

  std::string briefing_for(std::size_t seat) const override;
  std::span<const std::size_t> movers() const override { return {&mover_, winner_ ? 0U : 1U}; }
  std::string observation_for(std::size_t seat) const override;
  void play(std::span<const Ply> plies) override;
  Outcome outcome_of(std::size_t seat) const override;

  const minesweeper::Minefield& field() const { return field_; }
  const std::vector<Pick>& picks() const { return picks_; }
  int mines_of(std::size_t seat) const { return mines_[seat]; }
  std::optional<std::size_t> winner() const { return winner_; }
  /// Set if the loser forfeited.
  const std::optional<Fault>& forfeit() const { return forfeit_; }

 private:
  std::optional<std::string> illegality_of(int x, int y) const;
  void pick(int cell, std::string note);
  void concede(Fault fault);

  minesweeper::Minefield field_;
  std::vector<bool> is_found_;
  std::vector<Pick> picks_;
  std::array<int, 2> mines_{};
  /// By seat, how many of the picks its earlier observations held.
  std::array<std::size_t, 2> told_{};
  std::size_t mover_ = 0;
  std::optional<std::size_t> winner_;
  std::optional<Fault> forfeit_;
};

}  // namespace arena::games::flags
