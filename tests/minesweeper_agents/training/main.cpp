// Trains the champion's model from nothing, and prints weights.inc.
#include <fmt/core.h>

#include <thread>

#include "arena/core/text.hpp"
#include "tests/minesweeper_agents/training/train.hpp"
#include "tests/minesweeper_agents/training/weights_file.hpp"

int main(int argc, char** argv) {
  using namespace arena::strategy;
  const std::int64_t games = argc == 3 ? arena::parse_integer(argv[1]).value_or(0) : 0;
  if (games < 1000 || games > 100'000'000) {
    fmt::print(stderr, "usage: train-minesweeper-model GAMES SEED > weights.inc, with 1000 to 100000000 games\n");
    return argc == 2 && std::string_view(argv[1]) == "--help" ? 0 : 2;
  }
  const Model model = train(static_cast<int>(games), argv[2], static_cast<int>(std::thread::hardware_concurrency()),
                            [](const std::string& news) { fmt::print(stderr, "{}\n", news); });
  fmt::print("{}", format_model(model, fmt::format("The output of `train-minesweeper-model {} {}`.", games, argv[2])));
}
