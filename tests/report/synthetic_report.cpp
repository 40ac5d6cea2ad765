// synthetic_report DIR ENTRANTS INSTANCES [TEXT [PAIRING SEATS]] writes DIR/report.html for a made-up run, which it
// makes unless DIR holds one already. TEXT goes into every place that a user's text can reach. PAIRING makes it a run
// of matches.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "referee/results/report/report.hpp"
#include "tests/report/synthetic_run.hpp"

namespace {

void put_everywhere(const std::string& text, arena::test::SyntheticRun& run) {
  run.info.title = run.info.confinement = text;
  run.info.conditions.settings = {{"key", text}};
  for (std::string& agent : run.agents) agent += text;
  run.instance_name = [text](std::size_t instance) { return fmt::format("i{}{}", instance, text); };
  run.unreadable = {{text, text}};
  run.record = [text](std::size_t agent, std::size_t instance) {
    arena::referee::Record record = arena::test::SyntheticRun::usual_record(agent, instance);
    record.outcome.detail = record.log = text;
    record.actions.append(text);
    return record;
  };
}

}  // namespace

int main(int argc, char** argv) {
  using namespace arena::referee;
  using Clock = std::chrono::steady_clock;
  if (argc < 4) return 2;
  arena::test::SyntheticRun run{.agents = arena::test::numbered_agents(std::stoul(argv[2])),
                                .instances = std::stoul(argv[3])};
  if (argc > 4) put_everywhere(argv[4], run);
  if (argc > 6) {
    const auto scheme = std::ranges::find(scheme_names, argv[5]) - scheme_names.begin();
    run.info.plan = {static_cast<Scheme>(scheme), std::stoul(argv[6])};
  }
  if (!Store::exists(argv[1])) run.write(argv[1]);

  const arena::Game& game = arena::test::viewless_game();
  const Store store(argv[1], Store::Access::read);
  const Clock::time_point begun = Clock::now();
  const Standings standings = compute_standings(game, store, store.entrants());
  const Clock::time_point ranked = Clock::now();
  const std::string page = render_report(game, store, standings);
  const auto seconds = [](Clock::duration time) { return std::chrono::duration<double>(time).count(); };
  fmt::print("standings {:.2f} s, page {:.2f} s, {} bytes\n", seconds(ranked - begun), seconds(Clock::now() - ranked),
             page.size());
  save_report(store, page);
}
