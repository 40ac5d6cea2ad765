#include "arena/minesweeper/counting/exact.hpp"

#include <algorithm>

#include "arena/minesweeper/counting/diagram.hpp"
#include "arena/minesweeper/counting/simplify.hpp"
#include "arena/minesweeper/counting/tally.hpp"

namespace arena::counting {
namespace {

/// The layouts of the free cells with the fewest mines that they can be left.
mpz_class free_layouts(const Diagram& diagram, const Tally<mpz_class>& tally) {
  const int cells = diagram.groups().free_cells();
  mpz_class layouts;
  if (diagram.mines()) {
    mpz_bin_uiui(layouts.get_mpz_t(), cells, tally.left_for_free_cells(diagram).fewest);
  } else {
    mpz_ui_pow_ui(layouts.get_mpz_t(), 2, cells);
  }
  return layouts;
}

void classify(const Groups& groups, const Tally<mpz_class>& tally, ExactCount& count) {
  count.mined_by_class.emplace_back(tally.free_split().mined / std::max(1, groups.free_cells()));
  for (int group = 0; group < groups.count(); ++group) {
    count.mined_by_class.emplace_back(tally.split(group).mined / groups.size(group));
  }
  for (const int cell : groups.named_cells()) {
    if (cell >= std::ssize(count.class_of_cell)) count.class_of_cell.resize(cell + 1);
    count.class_of_cell[cell] = groups.group_of(cell) + 1;
  }
}

}  // namespace

double ExactCount::probability(int cell) const { return mpq_class(mined(cell), layouts).get_d(); }

ExactCount count_exactly(const Problem& problem, Budget budget) {
  ExactCount count;
  Diagram diagram;
  count.status = diagram.build(simplified(problem), false, budget);
  if (count.status != Status::counted) return count;

  // A term is two numbers on the heap, and the larger has up to a bit for every cell.
  Tally<mpz_class> tally(64 + problem.cells() / 8);
  if (!tally.count_ways(diagram, budget) || !tally.join_components(diagram, budget)) {
    count.status = Status::too_hard;
    return count;
  }
  tally.count_layouts(diagram, free_layouts(diagram, tally));
  count.layouts = tally.layouts();
  if (count.layouts == 0) {
    count.status = Status::inconsistent;
    return count;
  }
  tally.split_groups(diagram);
  classify(diagram.groups(), tally, count);
  return count;
}

}  // namespace arena::counting
