#include "tests/report/synthetic_run.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "arena/core/ranking.hpp"
#include "referee/runs/tournament/rounds.hpp"

namespace arena::test {
namespace {

class ViewlessGame final : public Game {
 public:
  const GameInfo& info() const override { return info_; }
  bool recognises(const SourceFile&) const override { return false; }
  std::string read(const SourceFile&) const override { throw std::logic_error("it has no files"); }
  WrittenFile write(const Instance&, const Settings&, std::string_view) const override { return {}; }
  std::optional<Generator> generator(std::string_view) const override { return std::nullopt; }
  std::unique_ptr<Episode> start(const Instance&, const Settings&) const override { return nullptr; }
  std::string action_json(std::string_view action) const override { return fmt::format(R"({{"say":"{}"}})", action); }

 private:
  GameInfo info_{.id = "viewless", .score_kind = ScoreKind::lower_is_better, .metrics = {"effort"}};
};

void add_match(const SyntheticRun& run, const referee::Pairing& pairing, std::size_t rotation,
               const referee::Slot& slot, referee::Batch& batch) {
  std::vector<Hand> hands;
  for (std::size_t seat = 0; seat < pairing.players.size(); ++seat) {
    const std::size_t agent = pairing.player_at(rotation, seat);
    const bool crashes = slot.position == 3 && agent + 1 == run.agents.size();
    const auto handicap = static_cast<double>(slot.position == 2 ? seat : agent);
    hands.push_back(
        {run.agents[agent], {}, {crashes ? Verdict::crashed : Verdict::solved, slot.position == 1 ? 0 : -handicap}});
  }
  rank_outcomes(hands);
  for (std::size_t seat = 0; seat < hands.size(); ++seat) {
    referee::Record record{.outcome = hands[seat].outcome, .log = fmt::format("{} in seat {}", hands[seat].name, seat)};
    batch.records.push_back({pairing.hand_at(rotation, seat), slot.instance_id, record});
  }
}

void play_matches(const SyntheticRun& run, referee::Store& store) {
  const std::vector<referee::Pairing>& pairings = store.pairings();
  for (std::size_t played = 0; pair_next_rounds(store); played = pairings.size()) {
    for (const referee::Slot& slot : store.slots()) {
      referee::Batch batch{.instances = {{slot.instance_id, "data"}}};
      for (const referee::Pairing& pairing : std::span(pairings).subspan(played)) {
        for (std::size_t rotation = 0; !pairing.is_bye() && rotation < pairing.players.size(); ++rotation)
          add_match(run, pairing, rotation, slot, batch);
      }
      store.save(batch);
    }
  }
}

}  // namespace

const Game& viewless_game() {
  static const ViewlessGame game;
  return game;
}

referee::Record SyntheticRun::usual_record(std::size_t agent, std::size_t instance) {
  const bool crashes = (agent + instance) % 100 == 99;
  referee::Record record{.outcome = {crashes ? Verdict::crashed : Verdict::solved,
                                     crashes ? 5000.0 : 100.0 + 10.0 * agent + instance % 7,
                                     {{"effort", 1.0 * (agent * instance % 997)}},
                                     fmt::format("the story of agent {} on instance {}", agent, instance)},
                         .cpu_seconds = 1e-5 * ((agent + 3) * (instance + 5) % 991)};
  record.actions.append("first");
  record.actions.append("second");
  return record;
}

void SyntheticRun::write(const std::filesystem::path& folder) const {
  constexpr std::size_t batch_size = 50'000;
  referee::Store store(folder, referee::Store::Access::write);
  std::vector<referee::StoredEntrant> entrants;
  entrants.reserve(agents.size());
  for (const std::string& name : agents)
    entrants.push_back({.name = name, .fingerprint = name, .kind = referee::AgentKind::plugin});
  const auto entry = [&](std::size_t position) { return referee::Lineup::Entry{instance_name(position), "made up"}; };
  store.begin(info, {instances, entry, unreadable}, entrants);
  if (info.plan.seats > 1) return play_matches(*this, store);

  referee::Batch batch;
  for (const referee::Slot& slot : store.slots()) {
    batch.instances.push_back({slot.instance_id, "data"});
    for (std::size_t agent = 0; agent < entrants.size(); ++agent) {
      if (auto made = record(agent, slot.position))
        batch.records.push_back({entrants[agent].id, slot.instance_id, *made});
    }
    if (batch.records.size() >= batch_size) store.save(std::exchange(batch, {}));
  }
  store.save(batch);
}

std::vector<std::string> numbered_agents(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = fmt::format("agent-{}", i);
  return names;
}

}  // namespace arena::test
