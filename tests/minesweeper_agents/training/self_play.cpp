#include "tests/minesweeper_agents/training/self_play.hpp"

#include <algorithm>
#include <limits>

#include "tests/minesweeper_agents/appraisal.hpp"

namespace arena::strategy {
namespace {

/// How far a target trusts what became of the next position, rather than the model's view of it.
constexpr double lambda = 0.5;
/// Up to so many safe cells are opened one at a time, with their luck taken out.
constexpr int few_safe_cells = 2;
constexpr int many_safe_cells = 8;
constexpr std::size_t steps_of_a_side_line = 3;

/// A position is worth `settled`, plus `carried` times the next one. The luck of opening a single cell is taken out of
/// `settled`, which changes no mean and removes much of the noise.
struct Sequel {
  double settled = 0;
  double carried = 1;
  bool ends = false;
};

struct Step {
  Sample sample;
  bool is_kept;
  Sequel sequel;
};

class Lines {
 public:
  Lines(const Model& model, const Champion::Effort& effort, KeyedStream& chance)
      : model_(model), champion_(model, effort), appraiser_(model), chance_(chance) {}

  std::vector<Sample> play(const Table& table) {
    follow(table, std::numeric_limits<std::size_t>::max());
    for (const Table& side_line : std::exchange(side_lines_, {})) follow(side_line, steps_of_a_side_line);
    return std::move(samples_);
  }

 private:
  void follow(Table table, std::size_t most_steps) {
    std::vector<Step> steps;
    double next = 0;
    while (steps.empty() || !steps.back().sequel.ends) {
      counting::Budget budget;
      const Knowledge& knowledge = table.knowledge();
      knowledge.describe(problem_, knowledge.mines_left());
      if (counter_.count(problem_, budget) != counting::Status::counted) return;
      frontier_.assign(knowledge, problem_, counter_.groups(), {});
      const Outlook& outlook = survey_.take(knowledge, counter_, frontier_);
      next = activity_.prospects(model_, outlook);
      if (steps.size() == most_steps) break;
      const bool is_kept = chance_.one_in(rarity(outlook));
      steps.push_back({{is_kept ? outlook : Outlook(), static_cast<float>(next)}, is_kept, go_on(table, outlook)});
    }
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      Sample& sample = step->sample;
      sample.target = static_cast<float>(step->sequel.settled + step->sequel.carried * next);
      next = lambda * sample.target + (1 - lambda) * sample.prospects;
      if (step->is_kept) samples_.push_back(std::move(sample));
    }
  }

  /// The last few layouts are searched, not judged, and their large errors would drown the others.
  int rarity(const Outlook& outlook) const {
    if (counter_.log_layouts() < 4) return 6;
    return counter_.log_layouts() < 7 || outlook.safe_cells > many_safe_cells ? 2 : 1;
  }

  Sequel go_on(Table& table, const Outlook& outlook) {
    if (counter_.log_layouts() < 1e-6) return {.settled = 1, .carried = 0, .ends = true};
    if (outlook.safe_cells == 0) return guess(table);
    if (outlook.safe_cells > few_safe_cells) {
      settle_certain_cells(table.knowledge(), counter_);
      if (open_safe_cells(table) >= many_safe_cells / 2) open_safe_cells(table);
      return {};
    }
    const Appraisal appraisal = appraiser_.appraise(table, problem_, counter_, outlook.best_safe_cell);
    table.peek(outlook.best_safe_cell);
    return {appraisal.expected - appraisal.found};
  }

  static int open_safe_cells(Table& table) {
    table.knowledge().apply_single_points();
    const std::vector<int> cells = table.knowledge().take_safe_cells();
    for (const int cell : cells) table.peek(cell);
    return static_cast<int>(cells.size());
  }

  Sequel guess(Table& table) {
    // Any safe cells that are left have nothing to tell.
    do {
      champion_.deduce(table.knowledge());
    } while (open_safe_cells(table) > 0);
    const Champion::Decision decision = champion_.decide(table.knowledge());
    branch(table, decision.ranking);

    const bool is_mine = table.is_mine(decision.cell);
    Sequel sequel{.carried = 0, .ends = is_mine};
    if (decision.win_chance) {
      sequel.settled = *decision.win_chance / champion_.flips().survival();
    } else {
      const Odds& odds = champion_.odds();
      const Appraisal appraisal = appraiser_.appraise(table, odds.problem(), odds.counter(), decision.cell);
      const double relief = champion_.flips().relief(decision.cell);
      sequel.settled = relief * (appraisal.expected - appraisal.found);
      sequel.carried = is_mine ? 0 : relief;
    }
    if (!is_mine) table.peek(decision.cell);
    return sequel;
  }

  void branch(const Table& table, std::span<const Choice> ranking) {
    const auto is_good = [&](const Choice& choice) { return choice.value >= 0.93 * ranking.front().value; };
    const auto good = std::ranges::count_if(ranking, is_good);
    if (good < 2) return;
    const int cell = ranking[1 + chance_.below(good - 1)].cell;
    if (!table.is_mine(cell)) side_lines_.emplace_back(table).peek(cell);
  }

  const Model& model_;
  Champion champion_;
  Appraiser appraiser_;
  KeyedStream& chance_;
  counting::Problem problem_;
  counting::Counter counter_;
  Frontier frontier_;
  Survey survey_;
  Activity activity_;
  std::vector<Table> side_lines_;
  std::vector<Sample> samples_;
};

}  // namespace

std::vector<Sample> play_and_record(const Table& table, const Model& model, const Champion::Effort& effort,
                                    KeyedStream& chance) {
  return Lines(model, effort, chance).play(table);
}

}  // namespace arena::strategy
