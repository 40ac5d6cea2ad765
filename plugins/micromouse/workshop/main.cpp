#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <span>
#include <stdexcept>

#include "../champion/tuning.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "fitting.hpp"
#include "trials.hpp"

namespace arena::micromouse::workshop {
namespace {

constexpr const char* usage = R"(Each takes a folder of mazes, and seed=N (default 1):
  scripts/fit-wall-model MAZES         prints champion/wall_weights.inc
  scripts/tune-mouse MAZES             prints constants for champion/tuning.hpp
  scripts/cross-validate-mouse MAZES   prints each maze's score with a wall model that was not fitted to it
The last two also take:
  goal=hidden      hides the goal, and tunes the search for it instead of the rest
  rounds=N         of tuning (default 20000; to cross-validate, 0 on each half of the mazes)
  views=N          scores each maze in 1 to 8 turned and mirrored views (default 8)
  CONSTANT=VALUE   replaces a value of champion/tuning.hpp, with 0.001 to 100
)";

struct Options {
  Collection collection;
  int seed = 1;
  bool goal_hidden = false;
  int rounds = 0;
  int views = view_count;
  Values constants;
};

int whole_number(const Params& params, const std::string& key, int usual, int lowest, int highest) {
  const std::optional<std::int64_t> value = parse_integer(params.text(key, std::to_string(usual)));
  if (value && *value >= lowest && *value <= highest) return static_cast<int>(*value);
  throw InputError(fmt::format("{} must be a whole number from {} to {}", key, lowest, highest));
}

Options read_options(const std::string& folder, std::span<const std::string> settings, int usual_rounds) {
  Params params;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw InputError(fmt::format("'{}' is not KEY=VALUE", excerpt(setting)));
    if (params.has(setting.substr(0, equals))) throw InputError(fmt::format("'{}' repeats a key", excerpt(setting)));
    params.set(setting.substr(0, equals), setting.substr(equals + 1));
  }
  const champion::Tuning tuning(params);
  tuning.allow_only_constants_and({"seed", "goal", "rounds", "views"});
  const std::string goal = params.text("goal", "known");
  if (goal != "known" && goal != "hidden") throw InputError("goal must be known or hidden");
  return {read_collection(folder),
          whole_number(params, "seed", 1, 0, INT_MAX),
          goal == "hidden",
          whole_number(params, "rounds", usual_rounds, 0, INT_MAX),
          whole_number(params, "views", view_count, 1, view_count),
          tuning.values()};
}

std::string changes(const Values& before, const Values& after) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : after) {
    if (value != before.at(name)) settings.push_back(fmt::format("{}={:.3g}", name, value));
  }
  return join(settings, " ");
}

void fit(const Options& options) {
  fmt::print("// Written by scripts/fit-wall-model from {} mazes, with seed={}.\n{}", options.collection.size(),
             options.seed, source_of(fit_wall_model(options.collection, options.seed)));
}

void tune(const Options& options) {
  const Trials trials(options.collection, options.seed);
  fmt::print("{}\n", changes(options.constants,
                             trials.tuned(options.collection, options.goal_hidden, options.constants, options.rounds)));
}

void cross_validate(const Options& options) {
  const Trials trials(options.collection, options.seed);
  std::array<Values, 2> constants;
  for (int half = 0; half < 2; ++half) {
    Collection others = options.collection;
    std::erase_if(others, [&](const Specimen& specimen) { return specimen.fold % 2 == half; });
    constants[half] = trials.tuned(others, options.goal_hidden, options.constants, options.rounds);
    if (options.rounds > 0)
      fmt::print(stderr, "For half {}: {}\n", half + 1, changes(options.constants, constants[half]));
  }
  double sum = 0;
  for (const Specimen& specimen : options.collection) {
    double score = 0;
    for (int view = 0; view < options.views; ++view) {
      score += trials.score(specimen, view, options.goal_hidden, constants[specimen.fold % 2]) / options.views;
    }
    fmt::print("{:.4f} {}\n", score, excerpt(specimen.name));
    sum += score;
  }
  std::fflush(stdout);
  fmt::print(stderr, "Mean of {} mazes: {:.2f}\n", options.collection.size(),
             sum / static_cast<double>(options.collection.size()));
}

void run(std::span<const std::string> arguments) {
  if (std::ranges::count(arguments, "--help") > 0) return fmt::print("{}", usage);
  const bool names_folder = arguments.size() >= 2 && !arguments[1].starts_with('-');
  const std::string command = names_folder ? arguments[0] : "";
  const auto options = [&](int rounds) { return read_options(arguments[1], arguments.subspan(2), rounds); };
  if (command == "fit") return fit(options(0));
  if (command == "tune") return tune(options(20'000));
  if (command == "cross-validate") return cross_validate(options(0));
  throw std::invalid_argument(usage);
}

}  // namespace
}  // namespace arena::micromouse::workshop

int main(int count, char** arguments) {
  try {
    arena::micromouse::workshop::run(std::vector<std::string>(arguments + 1, arguments + count));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
