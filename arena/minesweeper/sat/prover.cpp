#include "arena/minesweeper/sat/prover.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <climits>
#include <numeric>

#include "arena/minesweeper/sat/formula.hpp"

namespace arena::sat {
namespace {

/// CaDiCaL 3 has renamed the call.
void declare_variables(auto& solver, int count) {
  if constexpr (requires { solver.resize(count); }) {
    solver.resize(count);
  } else {
    solver.reserve(count);
  }
}

/// How many literals to load, or variables to assign, take about as long as one conflict.
constexpr int steps_a_conflict = 100;

/// CaDiCaL does not tell how many conflicts a call took, but it learns one clause from each.
class ConflictMeter final : public CaDiCaL::Learner {
 public:
  explicit ConflictMeter(Budget& budget) : budget_(budget) {}

  bool learning(int /*size*/) override {
    --budget_.conflicts;
    return false;
  }
  void learn(int /*literal*/) override {}

 private:
  Budget& budget_;
};

/// Finds layouts of a problem. The named cells are the variables from 1. Free cells have none: they only widen the
/// range of mines that the named cells may hold. That range costs more clauses than all the clues together and seldom
/// matters, so it is added only once a layout has broken it.
class LayoutFinder {
 public:
  LayoutFinder(const counting::Problem& problem, Budget& budget)
      : variable_of_cell_(number_cells(problem)),
        named_(variable_of_cell_.empty() ? 0 : std::ranges::max(variable_of_cell_)),
        most_(problem.mines().value_or(named_)),
        fewest_(problem.mines() ? most_ - (problem.cells() - named_) : 0),
        formula_(named_),
        budget_(budget),
        meter_(budget) {
    solver_.set("quiet", 1);
    solver_.set("lucky", 0);   // Lucky layouts ignore the phases that `prefer` sets.
    solver_.set("factor", 0);  // It would add variables among ours.
    solver_.connect_learner(&meter_);
    declare_variables(solver_, named_);
    for (int constraint = 0; constraint < problem.constraints() && affordable(); ++constraint) {
      std::vector<Literal> literals;
      for (const int cell : problem.cells_of(constraint)) literals.push_back(variable_of_cell_[cell]);
      formula_.require_exactly(literals, problem.mines_of(constraint));
    }
  }

  /// Looks for a layout in which `assumption`, unless it is 0, holds.
  std::optional<bool> find(Literal assumption = 0) {
    if (most_ < 0 || fewest_ > named_) return false;
    const std::optional<bool> found = solve(assumption);
    if (found != true || (named_mines_ >= fewest_ && named_mines_ <= most_)) return found;
    require_range();
    return solve(assumption);
  }

  /// Looks for a layout with a mine, or with a safe cell, among the free cells.
  std::optional<bool> find_free(bool mine) {
    require_range();
    return find(mine ? -formula_.at_least(*sum_, most_) : formula_.at_least(*sum_, fewest_ + 1));
  }

  /// Adds what has been proved, which helps later proofs.
  void learn(Literal literal) { formula_.add_clause({literal}); }
  /// Makes the solver try this value first.
  void prefer(Literal literal) { solver_.phase(literal); }
  /// Whether the solver knows already that the literal holds in every layout.
  bool is_settled(Literal literal) const { return solver_.fixed(literal) > 0; }

  int named() const { return named_; }
  /// 0 for a cell that no constraint names.
  const std::vector<Literal>& variable_of_cell() const { return variable_of_cell_; }

  // The last layout that was found.
  bool is_mine(Literal variable) const { return layout_[variable - 1]; }
  bool has_free(bool mine) const { return mine ? named_mines_ < most_ : named_mines_ > fewest_; }

 private:
  static std::vector<Literal> number_cells(const counting::Problem& problem) {
    std::vector<Literal> variables;
    Literal last = 0;
    for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
      for (const int cell : problem.cells_of(constraint)) {
        if (cell >= std::ssize(variables)) variables.resize(cell + 1);
        if (variables[cell] == 0) variables[cell] = ++last;
      }
    }
    return variables;
  }

  std::int64_t cost_of_next_call() const {
    return 1 + (std::ssize(formula_.literals()) - loaded_) / steps_a_conflict + formula_.variables() / steps_a_conflict;
  }
  bool affordable() const { return cost_of_next_call() < budget_.conflicts; }

  void require_range() {
    if (sum_) return;
    std::vector<Literal> variables(named_);
    std::iota(variables.begin(), variables.end(), 1);
    sum_ = formula_.sum_of(variables, std::min(most_, named_) + 1);
    formula_.add_clause({formula_.at_least(*sum_, fewest_)});
    formula_.add_clause({-formula_.at_least(*sum_, std::min(most_, named_) + 1)});
  }

  std::optional<bool> solve(Literal assumption) {
    constexpr int satisfiable = 10;
    constexpr int unsatisfiable = 20;
    if (!affordable()) {
      budget_.conflicts = 0;
      return std::nullopt;
    }
    budget_.conflicts -= cost_of_next_call();
    for (; loaded_ < std::ssize(formula_.literals()); ++loaded_) solver_.add(formula_.literals()[loaded_]);
    if (assumption != 0) solver_.assume(assumption);
    solver_.limit("conflicts", static_cast<int>(std::min<std::int64_t>(budget_.conflicts, INT_MAX)));
    const int answer = solver_.solve();
    if (answer == unsatisfiable) return false;
    if (answer != satisfiable) {
      budget_.conflicts = 0;
      return std::nullopt;
    }
    layout_.resize(named_);
    for (Literal variable = 1; variable <= named_; ++variable) layout_[variable - 1] = solver_.val(variable) > 0;
    named_mines_ = static_cast<int>(std::count(layout_.begin(), layout_.end(), true));
    return true;
  }

  std::vector<Literal> variable_of_cell_;
  int named_;
  int most_;
  int fewest_;
  Formula formula_;
  std::int64_t loaded_ = 0;
  std::optional<Sum> sum_;
  std::vector<bool> layout_;
  int named_mines_ = 0;
  Budget& budget_;
  ConflictMeter meter_;
  CaDiCaL::Solver solver_;
};

/// Sorts cells into certain and uncertain ones. A cell is certain if no layout differs there from the first.
class Backbone {
 public:
  /// `finder` has just found a layout.
  explicit Backbone(LayoutFinder& finder) : finder_(finder), certainties_(finder.named() + 1) {
    first_.push_back(0);
    for (Literal variable = 1; variable <= finder.named(); ++variable) {
      first_.push_back(finder.is_mine(variable) ? variable : -variable);
      // A layout that differs wherever it can settles many cells at once.
      finder.prefer(-first_.back());
    }
    note_layout();
  }

  Certainty of_named(Literal variable) {
    if (certainties_[variable] != Certainty::undecided) return certainties_[variable];
    const Literal first = first_[variable];
    const std::optional<bool> differs = finder_.is_settled(first) ? false : finder_.find(-first);
    if (differs == true) note_layout();
    if (differs == false) {
      finder_.learn(first);
      certainties_[variable] = first > 0 ? Certainty::mine : Certainty::safe;
    }
    return certainties_[variable];
  }

  /// Only with a mine count and at least one free cell.
  Certainty of_free_cells() {
    if (free_mine_seen_ && free_safe_seen_) return Certainty::either;
    const std::optional<bool> differs = finder_.find_free(!free_mine_seen_);
    if (!differs) return Certainty::undecided;
    if (*differs) return Certainty::either;
    return free_mine_seen_ ? Certainty::mine : Certainty::safe;
  }

 private:
  void note_layout() {
    for (Literal variable = 1; variable <= finder_.named(); ++variable) {
      if (finder_.is_mine(variable) != (first_[variable] > 0)) certainties_[variable] = Certainty::either;
    }
    free_mine_seen_ = free_mine_seen_ || finder_.has_free(true);
    free_safe_seen_ = free_safe_seen_ || finder_.has_free(false);
  }

  LayoutFinder& finder_;
  /// By variable.
  std::vector<Certainty> certainties_;
  std::vector<Literal> first_;
  bool free_mine_seen_ = false;
  bool free_safe_seen_ = false;
};

}  // namespace

std::optional<bool> is_consistent(const counting::Problem& problem, Budget& budget) {
  return LayoutFinder(problem, budget).find();
}

Proof prove(const counting::Problem& problem, Budget& budget) {
  LayoutFinder finder(problem, budget);
  Proof proof{finder.find()};
  if (proof.consistent != true) return proof;

  Backbone backbone(finder);
  for (const Literal variable : finder.variable_of_cell()) {
    proof.cells.push_back(variable == 0 ? Certainty::undecided : backbone.of_named(variable));
  }
  if (problem.cells() > finder.named()) {
    proof.free_cells = problem.mines() ? backbone.of_free_cells() : Certainty::either;
  }
  for (std::size_t cell = 0; cell < proof.cells.size(); ++cell) {
    if (finder.variable_of_cell()[cell] == 0) proof.cells[cell] = proof.free_cells;
  }
  return proof;
}

}  // namespace arena::sat
