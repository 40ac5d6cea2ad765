#include "plugins/minesweeper/strategy/backtracker.hpp"

#include <algorithm>

namespace arena::strategy {

void Backtracker::assign(const Knowledge& knowledge, std::span<const int> cells, std::span<const int> clues) {
  cells_ = static_cast<int>(cells.size());
  for (int index = 0; index < cells_; ++index) rules_of_[index].clear();
  room_.clear();
  for (const int clue : clues) {
    const Neighbours around = knowledge.unknown_around(clue);
    for (const int cell : around) {
      rules_of_[std::ranges::find(cells, cell) - cells.begin()].push_back(static_cast<int>(room_.size()));
    }
    room_.push_back({around.size() - knowledge.need(clue), knowledge.need(clue)});
  }
}

void Backtracker::require_total(int mines) {
  for (int index = 0; index < cells_; ++index) rules_of_[index].push_back(static_cast<int>(room_.size()));
  room_.push_back({cells_ - mines, mines});
}

template <class Visit>
bool Backtracker::extend(int index, bool mined, std::uint64_t layout, counting::Budget& budget, const Visit& visit) {
  const int side = mined ? 1 : 0;
  layout |= static_cast<std::uint64_t>(side) << index;
  bool fits = true;
  for (const int rule : rules_of_[index]) fits &= --room_[rule][side] >= 0;
  bool going = budget.spend(4);
  if (going && fits) {
    going = index + 1 == cells_
                ? visit(layout)
                : extend(index + 1, false, layout, budget, visit) && extend(index + 1, true, layout, budget, visit);
  }
  for (const int rule : rules_of_[index]) ++room_[rule][side];
  return going;
}

bool Backtracker::list(std::vector<std::uint64_t>& layouts, int most, counting::Budget& budget) {
  const auto keep = [&](std::uint64_t layout) {
    layouts.push_back(layout);
    return std::ssize(layouts) <= most;
  };
  return extend(0, false, 0, budget, keep) && extend(0, true, 0, budget, keep);
}

bool Backtracker::rules_out_first_cell(bool mined, counting::Budget& budget) {
  return extend(0, mined, 0, budget, [](std::uint64_t /*layout*/) { return false; });
}

}  // namespace arena::strategy
