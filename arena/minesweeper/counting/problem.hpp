#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace arena::counting {

/// What is known about some hidden cells: how many there are, perhaps how many mines they hold in all, and any number
/// of constraints "these cells hold exactly k mines". There is no geometry, so any neighbourhood will do.
///
/// A cell is named by any small non-negative number, such as its index on the board. The hidden cells that no
/// constraint names are *free*; they need no names.
class Problem {
 public:
  Problem() = default;
  /// `cells` counts every hidden cell, free or not. Without `mines`, any number of mines is allowed.
  Problem(int cells, std::optional<int> mines) : cells_(cells), mines_(mines) {}

  /// Starts afresh, and keeps the memory.
  void reset(int cells, std::optional<int> mines) {
    cells_ = cells;
    mines_ = mines;
    truncate(0);
  }

  /// `cells`, which are all different, hold exactly `mines`. An impossible number makes the problem inconsistent.
  void require(std::span<const int> cells, int mines) {
    members_.insert(members_.end(), cells.begin(), cells.end());
    starts_.push_back(static_cast<int>(members_.size()));
    needs_.push_back(mines);
  }
  void require_cell(int cell, bool mined) { require({&cell, 1}, mined ? 1 : 0); }

  /// Forgets all but the first `constraints`, which undoes a supposition.
  void truncate(int constraints) {
    needs_.resize(constraints);
    starts_.resize(constraints + 1);
    members_.resize(starts_.back());
  }

  int cells() const { return cells_; }
  std::optional<int> mines() const { return mines_; }
  int constraints() const { return static_cast<int>(needs_.size()); }
  int mines_of(int constraint) const { return needs_[constraint]; }
  std::span<const int> cells_of(int constraint) const {
    return {members_.data() + starts_[constraint], members_.data() + starts_[constraint + 1]};
  }

 private:
  int cells_ = 0;
  std::optional<int> mines_;
  std::vector<int> members_;
  std::vector<int> starts_{0};
  std::vector<int> needs_;
};

enum class Status {
  counted,       ///< At least one layout fits.
  inconsistent,  ///< No layout fits.
  too_hard,      ///< The budget ran out, and nothing is known.
};

/// A limit on work, which is the same on every machine. A unit is at most about a byte of memory and a few nanoseconds.
class Budget {
 public:
  explicit Budget(std::int64_t units = 500'000'000) : left_(units) {}

  /// False if there was not that much left.
  bool spend(std::int64_t units) { return (left_ -= units) >= 0; }
  bool exhausted() const { return left_ < 0; }
  std::int64_t left() const { return left_; }

 private:
  std::int64_t left_;
};

}  // namespace arena::counting
