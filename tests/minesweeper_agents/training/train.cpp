#include "tests/minesweeper_agents/training/train.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <deque>

#include "tests/minesweeper_agents/in_parallel.hpp"
#include "tests/minesweeper_agents/training/fit.hpp"

namespace arena::strategy {
namespace {

constexpr int games_in_a_round = 100;
/// The positions of a game are alike, so a batch is drawn from many rounds.
constexpr int most_remembered = 150'000;
constexpr int batch = 256;
constexpr int batches_in_a_round = 20;
constexpr double highest_rate = 0.0015;
constexpr int reports = 20;

/// Mostly expert, and enough of other sizes and densities that the model holds for them too.
Table::Level level_of(int game, KeyedStream& stream) {
  const int kind = game % 20;
  if (kind < 2) return {9, 9, 10};
  if (kind < 4) return {16, 16, 40};
  if (kind < 5) return {30, 16, 99, games::minesweeper::FirstClick::opening};
  if (kind > 5) return {30, 16, 99};
  const int width = stream.between(8, 32);
  const int height = stream.between(8, 24);
  return {width, height, width * height * stream.between(12, 25) / 100};
}

/// It thinks all positions alike, and so guesses by safety alone.
Model untrained_model(KeyedStream& stream) {
  FlatModel weights;
  for (float& weight : weights) weight = static_cast<float>(stream.between(-1000, 1000)) / 4000;
  auto model = std::bit_cast<Model>(weights);
  model.output = {};
  return model;
}

std::vector<Sample> play_game(const Model& model, const std::string& seed, int game) {
  // More games teach more than deeper ones do. It is all spelled out, so that tuning the champion changes no weight.
  const Champion::Effort hasty{.free_cells = 10,
                               .look_ahead = {.impression = {.daring = 0, .worth_of_promise = 0.07, .cost_of_free = 0},
                                              .first = {6, 0.88},
                                              .contenders = {1, 1},
                                              .rare = 0.02},
                               .endgame_layouts = 2'000,
                               .endgame = {12, 3}};
  const std::string name = fmt::format("training {} {}", seed, game);
  KeyedStream stream(hash_of({name, "choices"}));
  return play_and_record(Table(level_of(game, stream), name), model, hasty, stream);
}

class Learner {
 public:
  explicit Learner(const std::string& seed) : stream_(hash_of({seed})), model_(untrained_model(stream_)) {}

  const Model& model() const { return model_; }

  void remember(Sample sample, std::size_t most) {
    squared_errors_ += std::pow(sample.prospects - sample.target, 2);
    ++errors_;
    memory_.push_back(std::move(sample));
    if (memory_.size() > most) memory_.pop_front();
  }

  void study(double rate) {
    for (int step = 0; step < batches_in_a_round && !memory_.empty(); ++step) {
      Gradient gradient(model_);
      for (int drawn = 0; drawn < batch; ++drawn) {
        const Sample& sample = memory_[stream_.below(memory_.size())];
        gradient.add(sample.outlook, sample.target);
      }
      adam_.step(model_, gradient.slopes(), static_cast<float>(rate));
    }
  }

  /// The root mean square, over the samples since the last call.
  double take_error() { return std::sqrt(std::exchange(squared_errors_, 0) / std::exchange(errors_, 0)); }

 private:
  KeyedStream stream_;
  Model model_;
  Adam adam_;
  std::deque<Sample> memory_;
  double squared_errors_ = 0;
  double errors_ = 0;
};

}  // namespace

Model train(int games, const std::string& seed, int jobs, const std::function<void(const std::string&)>& report) {
  Learner learner(seed);
  const int rounds = games / games_in_a_round;
  for (int round = 0; round < rounds; ++round) {
    const double rate = highest_rate * std::min(1.0, round / 20.0) * (1 - static_cast<double>(round) / rounds);
    const Model player = learner.model();
    std::vector<std::vector<Sample>> by_game(games_in_a_round);
    // One thread studies the earlier rounds while the others play this one.
    in_parallel(1 + games_in_a_round, jobs, [&](int task) {
      if (task == 0) return learner.study(rate);
      by_game[task - 1] = play_game(player, seed, round * games_in_a_round + task - 1);
    });
    // The targets of a young model soon go stale.
    const int memory = std::min(most_remembered, 5000 + 100 * round);
    for (std::vector<Sample>& game : by_game) {
      for (Sample& sample : game) learner.remember(std::move(sample), memory);
    }
    if ((round + 1) * reports / rounds == round * reports / rounds) continue;
    report(
        fmt::format("{} games: root mean square error {:.4f}", (round + 1) * games_in_a_round, learner.take_error()));
  }
  return learner.model();
}

}  // namespace arena::strategy
