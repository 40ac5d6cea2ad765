// One round of training for the champion's model: plays generated boards with the present weights, fits them to the
// outcome, and prints the new weights.inc.
#include <fmt/core.h>

#include <bit>
#include <cstdlib>

#include "tests/minesweeper_agents/training/fit.hpp"

namespace arena::strategy {
namespace {

constexpr int passes = 40;

/// Mostly expert, and enough of other sizes and densities that the model holds for them too.
Table::Level level_of(int game, KeyedStream& stream) {
  const int kind = game % 20;
  if (kind < 2) return {9, 9, 10};
  if (kind < 5) return {16, 16, 40};
  if (kind < 7) return {30, 16, 99, games::minesweeper::FirstClick::opening};
  if (kind > 7) return {30, 16, 99};
  const int width = stream.between(8, 32);
  const int height = stream.between(8, 24);
  return {width, height, width * height * stream.between(12, 25) / 100};
}

void print(const Model& model) {
  fmt::print("// The members of Model, in order. Written by train-minesweeper-model: see docs/minesweeper-agents.md.");
  int written = 0;
  for (const float weight : std::bit_cast<Model::Flat>(model)) {
    fmt::print("{}{:.5f}F,", written++ % 8 == 0 ? '\n' : ' ', weight);
  }
  fmt::print("\n");
}

void train(int games, const std::string& seed) {
  Model model = trained_model();
  // More games teach more than deeper ones do.
  const Champion::Effort hasty{.look_ahead = {.first = {8, 0.92}, .contenders = {1, 1}}, .endgame_layouts = 3'000};
  KeyedStream stream(hash_of({seed}));
  std::vector<Sample> samples;
  for (int game = 0; game < games; ++game) {
    Table table(level_of(game, stream), fmt::format("training {} {}", seed, game));
    play_and_record(table, model, hasty, &stream, samples);
  }
  const double error = fit(model, samples, passes, stream);
  fmt::print(stderr, "{} positions, root mean square error {:.4f}\n", samples.size(), error);
  print(model);
}

}  // namespace
}  // namespace arena::strategy

int main(int argc, char** argv) {
  const int games = argc == 3 ? std::atoi(argv[1]) : 0;
  if (games <= 0) {
    fmt::print(stderr, "usage: train-minesweeper-model GAMES SEED > weights.inc\n");
    return 2;
  }
  arena::strategy::train(games, argv[2]);
}
