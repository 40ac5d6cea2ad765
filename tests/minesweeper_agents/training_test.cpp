#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <fstream>

#include "arena/core/errors.hpp"
#include "tests/minesweeper_agents/training/fit.hpp"
#include "tests/minesweeper_agents/training/train.hpp"
#include "tests/minesweeper_agents/training/weights_file.hpp"

namespace arena::strategy {
namespace {

FlatModel weights_of(const Model& model) { return std::bit_cast<FlatModel>(model); }

std::vector<Sample> some_samples() {
  KeyedStream stream(hash_of({"samples"}));
  std::vector<Sample> samples;
  for (int game = 0; samples.size() < 10; ++game) {
    samples = play_and_record(Table({16, 16, 45}, std::to_string(game)), trained_model(), {}, stream);
  }
  return samples;
}

// Against a target of zero.
double cross_entropy(const Model& model, std::span<const Sample> samples) {
  double sum = 0;
  for (const Sample& sample : samples) sum -= std::log1p(-Activity().prospects(model, sample.outlook));
  return sum;
}

Model slopes_of(const Model& model, std::span<const Sample> samples) {
  Gradient gradient(model);
  for (const Sample& sample : samples) gradient.add(sample.outlook, 0);
  return gradient.slopes();
}

TEST(Training, TheGradientIsTheSlopeOfTheCrossEntropy) {
  const std::vector<Sample> samples = some_samples();
  const FlatModel slopes = weights_of(slopes_of(trained_model(), samples));
  const auto loss = [&](std::size_t index, float nudge) {
    FlatModel weights = weights_of(trained_model());
    weights[index] += nudge;
    return cross_entropy(std::bit_cast<Model>(weights), samples);
  };
  // With this stride every row is met. A unit may pass zero on one side of a weight, but hardly on both.
  for (std::size_t index = 0; index < slopes.size(); index += 7) {
    const auto miss = [&](float nudge) {
      return std::abs((loss(index, nudge) - loss(index, 0)) / nudge - slopes[index]);
    };
    EXPECT_LT(std::min(miss(5e-4F), miss(-5e-4F)), 0.03 + 0.03 * std::abs(slopes[index])) << index;
  }
}

TEST(Training, DescentLowersTheCrossEntropy) {
  const std::vector<Sample> samples = some_samples();
  Model model = trained_model();
  Adam adam;
  for (int step = 0; step < 30; ++step) adam.step(model, slopes_of(model, samples), 0.001F);
  EXPECT_LT(cross_entropy(model, samples), 0.5 * cross_entropy(trained_model(), samples));
}

TEST(Training, DependsOnTheSeedAndNotOnTheThreads) {
  const auto trained = [](const std::string& seed, int jobs) {
    return weights_of(train(200, seed, jobs, [](const std::string& /*news*/) {}));
  };
  const FlatModel weights = trained("one", 1);
  EXPECT_NE(weights.back(), 0) << "an untrained model has no output weights";
  EXPECT_EQ(trained("one", 2), weights);
  EXPECT_NE(trained("two", 1), weights);
}

TEST(Training, TheShippedWeightsSurviveWritingAndReading) {
  EXPECT_NE(trained_model().output, Row{}) << "weights.inc is too short for this model; train it again";
  const std::string path = testing::TempDir() + "weights-" + std::to_string(getpid());
  std::ofstream(path) << "\xEF\xBB\xBF" << format_model(trained_model(), "1 comment");
  EXPECT_EQ(weights_of(read_model(path)), weights_of(trained_model()));
  std::ofstream(path, std::ios::app) << "1.0,";
  EXPECT_THROW(read_model(path), InputError);
  std::remove(path.c_str());
}

}  // namespace
}  // namespace arena::strategy
