#include "arena/minesweeper/tools/review.hpp"

#include <algorithm>
#include <cmath>

#include "arena/minesweeper/counting/counter.hpp"
#include "arena/minesweeper/counting/simplify.hpp"
#include "arena/minesweeper/rules/messages.hpp"
#include "arena/minesweeper/solver/constraints.hpp"
#include "arena/minesweeper/solver/logic.hpp"

namespace arena::games::minesweeper {
namespace {

constexpr std::int64_t units_a_position = 200'000'000;
constexpr std::int64_t units_an_episode = 4'000'000'000;
/// Strong players accept a guess this much less safe than the safest, for what it may reveal.
constexpr double fair_share_of_safety = 0.9;

/// Whether `cell` and one other share a mine, and every cell that touches only one of the two is a mine.
bool is_coin_toss(const Position& position, const std::vector<double>& risks, int cell) {
  const std::vector<int> around = position.neighbours(cell);
  for (const int clue : around) {
    if (!position.is_clue(clue)) continue;
    std::vector<int> pair = position.neighbours(clue);
    std::erase_if(pair, [&](int near) { return risks[near] == 0 || risks[near] == 1; });
    if (pair.size() != 2) continue;
    std::vector<int> witnesses = position.neighbours(pair[0] == cell ? pair[1] : pair[0]);
    witnesses.insert(witnesses.end(), around.begin(), around.end());
    const auto tells_nothing = [&](int witness) {
      return risks[witness] == 1 || std::ranges::count(witnesses, witness) + std::ranges::count(pair, witness) == 2;
    };
    if (std::ranges::all_of(witnesses, tells_nothing)) return true;
  }
  return false;
}

/// The doubtful cells that `cell` reaches by touching or by sharing a clue. None, if a safe cell may yet tell of them.
std::vector<int> pocket_of(const Position& position, const std::vector<double>& risks, int cell) {
  std::vector<int> pocket;
  std::vector<bool> seen(position.size());
  seen[cell] = true;
  for (std::vector reached{cell}; !reached.empty();) {
    const int next = reached.back();
    reached.pop_back();
    if (!position.is_clue(next)) pocket.push_back(next);
    for (const int near : position.neighbours(next)) {
      if (seen[near] || risks[near] == 1 || (position.is_clue(next) && risks[near] == 0)) continue;
      if (!position.is_clue(near) && risks[near] == 0) return {};
      seen[near] = true;
      reached.push_back(near);
    }
  }
  return pocket;
}

bool is_fair(double risk, double least_risk) { return 1 - risk >= fair_share_of_safety * (1 - least_risk); }

/// Whether `cell` is a fair guess within a pocket whose clues settle its mine count, so that nothing outside can help.
/// The count is taken to be settled if every cell has a clue and the risks add up to a whole number.
bool is_fair_in_sealed_pocket(const Position& position, const std::vector<double>& risks, int cell) {
  const std::vector<int> pocket = pocket_of(position, risks, cell);
  double mines = 0;
  for (const int other : pocket) mines += risks[other];
  const auto has_clue = [&](int other) {
    return std::ranges::any_of(position.neighbours(other), [&](int near) { return position.is_clue(near); });
  };
  return !pocket.empty() && std::abs(mines - std::round(mines)) < 1e-9 &&
         std::ranges::all_of(pocket, [&](int other) { return has_clue(other) && is_fair(risks[cell], risks[other]); });
}

Reveal judge(const Position& position, const std::vector<double>& risks, int cell) {
  Reveal reveal{.cell = cell, .risk = risks[cell], .safest_cell = cell, .least_risk = risks[cell]};
  for (int other = 0; other < position.size(); ++other) {
    if (position.is_clue(other) || risks[other] >= reveal.least_risk) continue;
    reveal.safest_cell = other;
    reveal.least_risk = risks[other];
  }
  if (reveal.risk == 0 || reveal.risk == 1) {
    reveal.judgement = reveal.risk == 0 ? Judgement::certain : Judgement::known_mine;
  } else if (is_coin_toss(position, risks, cell)) {
    reveal.judgement = Judgement::coin_toss;
  } else if (reveal.least_risk > 0 && is_fair(reveal.risk, reveal.least_risk)) {
    reveal.judgement = Judgement::fair_guess;
  } else if (is_fair_in_sealed_pocket(position, risks, cell)) {
    reveal.judgement = Judgement::pocket_guess;
  } else {
    reveal.judgement = reveal.least_risk == 0 ? Judgement::needless_guess : Judgement::rash_guess;
  }
  return reveal;
}

class Reviewer {
 public:
  Reviewer(const Deal& deal, FirstClick rule) : review_{Minefield(deal, rule)}, rule_(rule) {}

  void add_step(std::string_view bytes) {
    Minefield& field = review_.field;
    if (field.over()) return;
    Action action = decode_action(bytes, field.grid());
    Step step{field.opened().size(), {}, std::move(action.flags), std::move(action.note)};
    for (const int cell : action.reveals) {
      if (field.over() || field.is_open(cell)) continue;
      step.reveals.push_back(assess(step, cell));
      field.reveal(cell);
    }
    review_.steps.push_back(std::move(step));
  }

  Review finish() && { return std::move(review_); }

 private:
  Reveal assess(const Step& step, int cell) {
    if (!review_.field.laid() && rule_ != FirstClick::unprotected) return {cell, Judgement::free};
    // A cell that was safe stays safe, so most reveals need no new count.
    if (risks_ && (*risks_)[cell] == 0) return {cell, Judgement::certain};
    if (counted_at_ != step.open_before && units_left_ > 0) count_before(step);
    if (counted_at_ != step.open_before || !risks_) return {cell, Judgement::unjudged};
    return judge(position_, *risks_, cell);
  }

  void count_before(const Step& step) {
    counting::Budget budget(units_a_position);
    position_ = position_before(review_, step);
    risks_ = count_risks(position_, budget);
    counted_at_ = step.open_before;
    units_left_ -= units_a_position - budget.left();
  }

  Review review_;
  FirstClick rule_;
  std::int64_t units_left_ = units_an_episode;
  /// The last position counted, by how many cells were open in it.
  std::optional<std::size_t> counted_at_;
  Position position_;
  std::optional<std::vector<double>> risks_;
};

}  // namespace

bool is_guess(Judgement judgement) {
  return judgement != Judgement::free && judgement != Judgement::certain && judgement != Judgement::unjudged;
}

bool is_mistake(Judgement judgement) {
  return judgement == Judgement::rash_guess || judgement == Judgement::needless_guess ||
         judgement == Judgement::known_mine;
}

Review review_episode(const Playthrough& playthrough) {
  Reviewer reviewer(decode_deal(playthrough.instance.data), first_click_of(playthrough.settings));
  for (const std::string& action : playthrough.actions) reviewer.add_step(action);
  return std::move(reviewer).finish();
}

Position position_before(const Review& review, const Step& step) {
  Position position = position_of(review.field);
  for (const int cell : review.field.opened().subspan(step.open_before)) position.cells[cell] = Position::hidden;
  return position;
}

std::optional<std::vector<double>> count_risks(const Position& position, counting::Budget& budget) {
  constexpr std::int64_t units_a_cell = 100;
  counting::Counter counter;
  if (!budget.spend(units_a_cell * position.size()) ||
      counter.count(counting::simplified(problem_of(position)), budget) != counting::Status::counted) {
    return std::nullopt;
  }
  std::vector<double> risks(position.size());
  for (int cell = 0; cell < position.size(); ++cell) {
    if (!position.is_clue(cell)) risks[cell] = position.cells[cell] == Position::hidden ? counter.probability(cell) : 1;
  }
  return risks;
}

std::optional<std::vector<double>> risks_in(const Position& position) {
  counting::Budget budget(units_a_position);
  return count_risks(position, budget);
}

}  // namespace arena::games::minesweeper
