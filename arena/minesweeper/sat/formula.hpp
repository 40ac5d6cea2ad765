#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace arena::sat {

/// A variable, from 1, or its negation, as in DIMACS.
using Literal = int;

/// Literals that stand for how many of some others are true.
struct Sum {
  /// With `unary`, digit i says "more than i"; otherwise they are binary digits, lowest first.
  std::vector<Literal> digits;
  bool unary = true;
  int inputs = 0;
};

/// A formula in conjunctive normal form. Every variable that it adds by itself is a function of the others, so it has
/// exactly one model for each way to satisfy the constraints.
class Formula {
 public:
  /// The first `variables` are the caller's.
  explicit Formula(int variables) : variables_(variables) {}

  void add_clause(std::span<const Literal> clause);
  void add_clause(std::initializer_list<Literal> clause) { add_clause(std::span(clause.begin(), clause.size())); }

  /// Requires that exactly `count` of `literals` are true.
  void require_exactly(std::span<const Literal> literals, int count);

  /// The sum of `literals`, for comparing with numbers up to `largest`.
  Sum sum_of(std::span<const Literal> literals, int largest);
  /// A literal that is true when the sum is at least `count`.
  Literal at_least(const Sum& sum, int count);

  int variables() const { return variables_; }
  std::size_t clauses() const { return clauses_; }
  /// The clauses, each ended by 0.
  const std::vector<Literal>& literals() const { return literals_; }

 private:
  Literal fresh() { return ++variables_; }
  Literal truth();
  Literal both(Literal a, Literal b);
  Literal either(Literal a, Literal b) { return -both(-a, -b); }
  Literal differ(Literal a, Literal b);
  void forbid_subsets(std::span<const Literal> literals, int size, int sign);
  std::vector<Literal> unary_sum(std::span<const Literal> literals, int largest);
  std::vector<Literal> binary_sum(std::span<const Literal> literals);

  int variables_;
  Literal truth_ = 0;
  std::size_t clauses_ = 0;
  std::vector<Literal> literals_;
};

}  // namespace arena::sat
