#include "plugins/minesweeper/strategy/promise.hpp"

namespace arena::strategy {

double promise(const Knowledge& knowledge, const counting::Counter& counter, int cell) {
  int doubtful = 0;
  int free = 0;
  float plain = 1;
  float frontier_variance = 0;
  for (const int neighbour : knowledge.unknown_around(cell)) {
    const auto risk = static_cast<float>(counter.probability(neighbour));
    if (is_certain(risk)) continue;
    ++doubtful;
    plain *= 1 - risk;
    if (counter.groups().is_free(neighbour)) {
      ++free;
    } else {
      frontier_variance += risk * (1 - risk);
    }
  }
  if (doubtful == 0) return 0;
  // A number that is not plain settles a cell the more often, the less of it the free cells account for.
  const float free_variance = 0.16F * static_cast<float>(free);
  return plain + (1 - plain) * frontier_variance / (frontier_variance + 2 * free_variance + 0.1F);
}

double Impression::of(const Knowledge& knowledge, const counting::Counter& counter, int cell, double safety) const {
  const double promised = promise(knowledge, counter, cell);
  if (promised == 0) return 0;
  return (safety + daring) * (1 + worth_of_promise * promised - (counter.groups().is_free(cell) ? cost_of_free : 0));
}

}  // namespace arena::strategy
