#include "referee/apps/grading/similarity/known_agents.hpp"

#include <algorithm>

#include "referee/apps/grading/assignment/starters.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/threads.hpp"

namespace arena::referee::grading {
namespace {

std::shared_ptr<const Agent> built_or_null(const Coursework& coursework, const KnownAgent& known) {
  PrepareOptions options = coursework.preparing;
  // A bundled agent's name is not to be taken for a file where the user happens to be.
  options.base = starter_of(*known.game, known.name).value_or(Installation::current().data()).parent_path();
  try {
    const auto agent = prepare_agent(known.name, known.game, coursework.games, options);
    return agent->info().build_error ? nullptr : agent;
  } catch (const std::exception&) {
    return nullptr;
  }
}

}  // namespace

Entrant KnownAgent::entrant() const {
  return {(role == Player::Role::starter ? "starter/" : "bundled/") + name, {}, agent};
}

std::vector<KnownAgent> prepare_known_agents(const Coursework& coursework, const std::function<bool()>& should_stop) {
  std::vector<KnownAgent> known;
  for (const Part& part : coursework.assignment.parts) {
    if (std::ranges::count(known, part.game, &KnownAgent::game) > 0) continue;
    for (const fs::path& file : starters_to_play(*part.game)) {
      known.push_back({Player::Role::starter, part.game, file.filename()});
    }
    for (const std::string& name : bundled_agents(*part.game))
      known.push_back({Player::Role::bundled, part.game, name});
  }
  const auto build = [&](std::size_t index) {
    if (!should_stop()) known[index].agent = built_or_null(coursework, known[index]);
  };
  parallel_for(known.size(), coursework.jobs, build, [](std::size_t /*done*/) {});
  return known;
}

std::vector<StoredEntrant> play_known_agents(const Coursework& coursework, std::size_t part,
                                             std::vector<Entrant> entrants, const std::vector<std::size_t>& positions,
                                             Store& store, const std::function<bool()>& should_stop) {
  const Part& played = coursework.assignment.parts[part];
  if (entrants.size() == played.rivals.size()) return {};
  const Tournament tournament{.game = *played.game,
                              .set = coursework.sets[part],
                              .conditions = coursework.conditions(played),
                              .entrants = std::move(entrants),
                              .plan = played.plan};
  if (played.plan.seats > 1) begin_tournament(tournament, store);
  std::vector<StoredEntrant> stored = enrolled(tournament, store);
  if (coursework.preparing.fresh) store.forget_all(stored);
  store.forget_stale_failures(stored);
  play_missing(tournament, store, {.jobs = coursework.jobs, .should_stop = should_stop, .only_positions = &positions});
  stored.erase(stored.begin(), stored.begin() + std::ssize(played.rivals));
  return stored;
}

}  // namespace arena::referee::grading
