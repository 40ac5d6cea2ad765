#include "arena/minesweeper/sat/formula.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace arena::sat {
namespace {

/// Up to here, listing the forbidden subsets takes at most 112 clauses and no new variable.
constexpr int most_listed = 8;
/// A unary sum propagates far better than a binary one, but its size is its inputs times its digits.
constexpr std::int64_t largest_unary_sum = 200'000;

}  // namespace

void Formula::add_clause(std::span<const Literal> clause) {
  literals_.insert(literals_.end(), clause.begin(), clause.end());
  literals_.push_back(0);
  ++clauses_;
}

void Formula::require_exactly(std::span<const Literal> literals, int count) {
  const int size = static_cast<int>(literals.size());
  if (count < 0 || count > size) {
    add_clause({-truth()});
  } else if (count == 0 || count == size) {
    for (const Literal literal : literals) add_clause({count == 0 ? -literal : literal});
  } else if (size <= most_listed) {
    forbid_subsets(literals, count + 1, -1);
    forbid_subsets(literals, size - count + 1, 1);
  } else {
    const Sum sum = sum_of(literals, count + 1);
    add_clause({at_least(sum, count)});
    add_clause({-at_least(sum, count + 1)});
  }
}

Sum Formula::sum_of(std::span<const Literal> literals, int largest) {
  const int inputs = static_cast<int>(literals.size());
  const bool unary = std::int64_t{inputs} * std::min(inputs, largest) <= largest_unary_sum;
  return {unary ? unary_sum(literals, largest) : binary_sum(literals), unary, inputs};
}

Literal Formula::at_least(const Sum& sum, int count) {
  if (count <= 0) return truth();
  if (count > sum.inputs) return -truth();
  if (sum.unary) return sum.digits[count - 1];
  Literal enough = truth();
  for (std::size_t bit = 0; bit < sum.digits.size(); ++bit) {
    enough = (count >> bit & 1) != 0 ? both(sum.digits[bit], enough) : either(sum.digits[bit], enough);
  }
  return enough;
}

Literal Formula::truth() {
  if (truth_ == 0) add_clause({truth_ = fresh()});
  return truth_;
}

Literal Formula::both(Literal a, Literal b) {
  const Literal result = fresh();
  add_clause({-result, a});
  add_clause({-result, b});
  add_clause({result, -a, -b});
  return result;
}

Literal Formula::differ(Literal a, Literal b) {
  const Literal result = fresh();
  add_clause({-result, a, b});
  add_clause({-result, -a, -b});
  add_clause({result, -a, b});
  add_clause({result, a, -b});
  return result;
}

/// Adds every `size` of the literals, each times `sign`, as a clause.
void Formula::forbid_subsets(std::span<const Literal> literals, int size, int sign) {
  std::vector<Literal> clause;
  for (unsigned subset = 0; subset < 1U << literals.size(); ++subset) {
    if (std::popcount(subset) != size) continue;
    clause.clear();
    for (std::size_t i = 0; i < literals.size(); ++i) {
      if ((subset >> i & 1) != 0) clause.push_back(sign * literals[i]);
    }
    add_clause(clause);
  }
}

/// Bailleux and Boufkhad's totalizer, cut off at `largest` digits.
std::vector<Literal> Formula::unary_sum(std::span<const Literal> literals, int largest) {
  if (literals.size() <= 1) return {literals.begin(), literals.end()};
  const std::vector<Literal> left = unary_sum(literals.first(literals.size() / 2), largest);
  const std::vector<Literal> right = unary_sum(literals.subspan(literals.size() / 2), largest);
  std::vector<Literal> sum(std::min<std::size_t>(left.size() + right.size(), largest));
  std::ranges::generate(sum, [this] { return fresh(); });
  const Literal yes = truth();
  const auto reaches = [yes](const std::vector<Literal>& digits, std::size_t count) {
    if (count == 0) return yes;
    return count > digits.size() ? -yes : digits[count - 1];
  };
  for (std::size_t i = 0; i <= left.size(); ++i) {
    for (std::size_t j = 0; j <= right.size() && i + j <= sum.size(); ++j) {
      if (i + j > 0) add_clause({-reaches(left, i), -reaches(right, j), sum[i + j - 1]});
      if (i + j < sum.size()) add_clause({reaches(left, i + 1), reaches(right, j + 1), -sum[i + j]});
    }
  }
  return sum;
}

/// Adders reduce each column of equal weight to one digit, and carry into the next.
std::vector<Literal> Formula::binary_sum(std::span<const Literal> literals) {
  std::vector<Literal> digits;
  for (std::vector<Literal> column(literals.begin(), literals.end()); !column.empty();) {
    std::vector<Literal> carries;
    for (std::size_t next = 0; next + 1 < column.size();) {
      const Literal a = column[next++];
      const Literal b = column[next++];
      const Literal c = next < column.size() ? column[next++] : -truth();
      const Literal half = differ(a, b);
      const Literal first_carry = both(a, b);
      carries.push_back(either(first_carry, both(half, c)));
      column.push_back(differ(half, c));
    }
    digits.push_back(column.back());
    column = std::move(carries);
  }
  return digits;
}

}  // namespace arena::sat
