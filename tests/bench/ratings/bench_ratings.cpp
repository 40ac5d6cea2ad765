// What rating a large Swiss costs, and how often the 95% intervals hold the truth. An argument replaces the 1,000
// entrants.
#include <cstdio>
#include <ctime>
#include <string>

#include "tests/referee/simulated_matches.hpp"

namespace {

using namespace arena::referee;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void time_swiss(std::uint32_t entrants) {
  const simulated::Tournament swiss({.entrants = entrants, .instances = 2, .rounds = 12, .repeats = 0.5}, 1);
  const double start = cpu_seconds();
  const std::vector<double> plain = simulated::zermelo(entrants, swiss.bouts, 1000);
  const double iterated = cpu_seconds();
  const Ratings ratings(entrants, swiss.bouts);
  const double fitted = cpu_seconds();
  const std::vector<double> truth = swiss.true_ratings();
  int held = 0;
  for (std::size_t i = 0; i < entrants; ++i) {
    const Interval interval = ratings.of(i)->ci95;
    held += interval.low <= truth[i] && truth[i] <= interval.high ? 1 : 0;
  }
  const double done = cpu_seconds();
  std::printf("A Swiss of %zu on 2 instances in 12 rounds, in CPU seconds\n", plain.size());
  std::printf("  baseline: 1,000 passes of Zermelo's iteration  %7.3f\n", iterated - start);
  std::printf("  the fit                                        %7.3f\n", fitted - iterated);
  std::printf("  the fit and every interval                     %7.3f  %.1f times the baseline\n", done - iterated,
              (done - iterated) / (iterated - start));
  std::printf("  intervals that hold the true rating            %6.1f%%\n", 100.0 * held / entrants);
}

}  // namespace

int main(int count, char** arguments) {
  time_swiss(count > 1 ? std::stoul(arguments[1]) : 1000);
  if (count > 1) return 0;
  std::printf("95%% intervals that hold the true rating, of 10,000\n");
  for (const simulated::Format& format : simulated::kFormats) {
    std::printf("  %-46s %6.1f%%\n", format.name, 100 * simulated::coverage(format, 10000));
  }
}
