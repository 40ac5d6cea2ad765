#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "arena/minesweeper/counting/diagram.hpp"
#include "arena/minesweeper/counting/problem.hpp"

namespace arena::counting {

/// Counts the paths of a `Diagram`, and how many of them put a mine in each group, in any kind of number.
///
/// The *ways* of a term are the partial layouts that lead to it, and its *completions* those that lead on from it
/// through the rest of its component, the other components and the free cells. Nothing is ever subtracted, so a sum is
/// zero only where no layout exists, also in floating point.
template <class Number>
class Tally {
 public:
  /// Over all layouts, how often one of some interchangeable cells is a mine, and how often it is not.
  struct Split {
    Number mined{};
    Number clear{};
  };
  /// The fewest and most mines that the components leave for the free cells. It may be empty.
  struct Range {
    int fewest;
    int most;
  };

  /// `cost` is what one stored number costs beyond what the diagram has paid for it.
  explicit Tally(std::int64_t cost = 0) : cost_(cost) {}

  /// The first step, once for a diagram. False if the budget runs out.
  bool count_ways(const Diagram& diagram, Budget& budget) {
    if (!budget.spend(cost_ * (diagram.terms() + diagram.products() / 8))) return false;
    ways_.assign(diagram.terms(), Number{});
    for (const Diagram::Component& component : diagram.components()) ways_[component.root] = 1;
    for (const Diagram::Layer& layer : diagram.layers()) {
      const int size = diagram.groups().size(layer.group);
      if (size >= rows_ && !extend_binomials(size, budget)) return false;
      for (const Diagram::Edge& edge : diagram.edges(layer)) {
        const Number& choices = binomial(size, edge.mines);
        for (int term = 0; term < edge.terms; ++term) ways_[edge.to + term] += choices * ways_[edge.from + term];
      }
    }
    return true;
  }

  /// The second step: multiplies the components together. False if the budget runs out.
  bool join_components(const Diagram& diagram, Budget& budget) {
    joined_.assign(1, Number{1});
    prefixes_.assign(1, {.fewest = 0, .terms = 1, .offset = 0});
    for (const Diagram::Component& component : diagram.components()) {
      const Diagram::Node before = prefixes_.back();
      const Diagram::Node& end = component.end;
      const Diagram::Node after{before.fewest + end.fewest, before.terms + end.terms - 1, before.offset + before.terms};
      if (!budget.spend((16 + cost_) * (after.terms + std::int64_t{before.terms} * end.terms / 8))) return false;
      joined_.resize(after.offset + after.terms);
      for (int i = 0; i < before.terms; ++i) {
        for (int j = 0; j < end.terms; ++j) {
          joined_[after.offset + i + j] += joined_[before.offset + i] * ways_[end.offset + j];
        }
      }
      prefixes_.push_back(after);
    }
    return true;
  }

  /// Without a mine count every layout of the free cells is as good as any other, and the range is just zero.
  Range left_for_free_cells(const Diagram& diagram) const {
    if (!diagram.mines()) return {0, 0};
    const int most = *diagram.mines() - prefixes_.back().fewest;
    return {std::max(0, most - prefixes_.back().terms + 1), std::min(most, diagram.groups().free_cells())};
  }

  /// The third step. `free_layouts` counts the layouts of the free cells with the fewest mines of their range; any
  /// other positive number scales all the results alike.
  void count_layouts(const Diagram& diagram, Number free_layouts) {
    const Diagram::Node& all = prefixes_.back();
    const int cells = diagram.groups().free_cells();
    const Range range = left_for_free_cells(diagram);
    joined_completions_.assign(joined_.size(), Number{});
    layouts_ = 0;
    free_ = {};
    for (int mines = range.fewest; mines <= range.most; ++mines) {
      if (mines > range.fewest) free_layouts = free_layouts * (cells - mines + 1) / mines;
      const int term = all.offset + (diagram.mines() ? *diagram.mines() - mines - all.fewest : 0);
      joined_completions_[term] = free_layouts;
      const Number layouts = joined_[term] * free_layouts;
      layouts_ += layouts;
      free_.mined += layouts * mines;
      free_.clear += layouts * (cells - mines);
    }
    if (!diagram.mines()) free_.mined = free_.clear = free_.clear / 2;
    last_free_layouts_ = free_layouts;
  }

  /// The last step.
  void split_groups(const Diagram& diagram) {
    completions_.assign(diagram.terms(), Number{});
    complete_components(diagram);
    splits_.resize(diagram.groups().count());
    for (auto layer = diagram.layers().rbegin(); layer != diagram.layers().rend(); ++layer) {
      const int size = diagram.groups().size(layer->group);
      Split split;
      for (const Diagram::Edge& edge : diagram.edges(*layer)) {
        const Number& choices = binomial(size, edge.mines);
        Number layouts{};
        for (int term = 0; term < edge.terms; ++term) {
          const Number onward = choices * completions_[edge.to + term];
          completions_[edge.from + term] += onward;
          layouts += onward * ways_[edge.from + term];
        }
        split.mined += layouts * edge.mines;
        split.clear += layouts * (size - edge.mines);
      }
      splits_[layer->group] = std::move(split);
    }
  }

  const Number& layouts() const { return layouts_; }
  const Split& split(int group) const { return splits_[group]; }
  const Split& free_split() const { return free_; }
  /// The only factor that can be less than the one given to `count_layouts`, and so underflow.
  const Number& last_free_layouts() const { return last_free_layouts_; }

 private:
  void complete_components(const Diagram& diagram) {
    for (std::size_t index = diagram.components().size(); index-- > 0;) {
      const Diagram::Node& before = prefixes_[index];
      const Diagram::Node& end = diagram.components()[index].end;
      for (int i = 0; i < before.terms; ++i) {
        for (int j = 0; j < end.terms; ++j) {
          const Number& onward = joined_completions_[prefixes_[index + 1].offset + i + j];
          joined_completions_[before.offset + i] += ways_[end.offset + j] * onward;
          completions_[end.offset + j] += joined_[before.offset + i] * onward;
        }
      }
    }
  }

  const Number& binomial(int cells, int mines) const { return binomials_[cells * (cells + 1) / 2 + mines]; }

  bool extend_binomials(int cells, Budget& budget) {
    // Small rows are not charged, so that the work does not depend on what this tally has counted before.
    if (cells > 32 && !budget.spend((16 + cost_) * cells * cells)) return false;
    for (; rows_ <= cells; ++rows_) {
      binomials_.emplace_back(1);
      for (int mines = 1; mines < rows_; ++mines) {
        binomials_.push_back(binomial(rows_ - 1, mines - 1) + binomial(rows_ - 1, mines));
      }
      if (rows_ > 0) binomials_.emplace_back(1);
    }
    return true;
  }

  std::int64_t cost_;
  std::vector<Number> binomials_;
  int rows_ = 0;
  std::vector<Number> ways_;
  std::vector<Number> completions_;
  std::vector<Diagram::Node> prefixes_;  ///< The terms, in `joined_`, of the first so many components together.
  std::vector<Number> joined_;
  std::vector<Number> joined_completions_;
  std::vector<Split> splits_;
  Split free_;
  Number layouts_{};
  Number last_free_layouts_{};
};

}  // namespace arena::counting
