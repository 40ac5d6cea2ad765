#include "referee/apps/check/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "arena/core/text_protocol.hpp"
#include "referee/agents/stdio/command.hpp"
#include "referee/apps/check/finding.hpp"
#include "referee/runs/tournament/instance_set.hpp"

namespace arena::referee {
namespace {

/// The games that have the instances asked for, or else all.
std::vector<const Game*> games_of_sets(const CheckRequest& request, const GameRegistry& games) {
  const std::vector<const Game*> all = mapped(games.all(), [](const auto& game) -> const Game* { return game.get(); });
  const std::vector<Given> sets = mapped(request.sets, [](const std::string& set) { return Given{set}; });
  std::vector<const Game*> fitting;
  for (const Game* game : all) {
    try {
      if (!sets.empty() && InstanceSet(*game, games, sets, {}).size() > 0) fitting.push_back(game);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): they are another game's.
    }
  }
  return fitting.empty() ? all : fitting;
}

Limits requested_limits(const CheckRequest& request, const Game& game) {
  Limits limits = limits_for(game, request.cpu_seconds, request.memory_mib);
  limits.move_cpu_seconds = request.move_cpu_seconds;
  return limits;
}

}  // namespace

Trial::Trial(const CheckRequest& request, const GameRegistry& games, const Game& game,
             std::shared_ptr<const Agent> agent)
    : game_(game),
      conditions_(conditions_for(game, complete_settings(game, request.settings), requested_limits(request, game),
                                 request.sandbox)),
      entrant_{"agent", request.params, std::move(agent)},
      sparring_(game, games, conditions_, request.rivals),
      first_seat_(request.seat) {
  constexpr std::size_t default_instances = 5;
  constexpr std::size_t most_instances = 200;
  std::vector<Given> sets = mapped(request.sets, [](const std::string& set) { return Given{set}; });
  const std::size_t wanted = sets.empty() ? default_instances : most_instances;
  if (sets.empty()) sets.push_back({game.info().default_set});
  const InstanceSet set(game, games, sets, {.seed = request.seed});
  for (std::size_t position = 0; position < set.size() && instances_.size() < wanted; ++position) {
    Instance instance = set.at(position);
    if (!game.skip_reason(instance, conditions_.settings)) instances_.push_back(std::move(instance));
  }
  if (instances_.empty()) throw InputError("none of those instances can be played");
}

Record Trial::play(const Instance& instance) const {
  const auto seat =
      static_cast<std::size_t>(std::ranges::find(instances_, instance.name, &Instance::name) - instances_.begin());
  Record record = sparring_.play(instance, conditions_, entrant_, first_seat_ + seat).second;
  if (!record.counts()) throw std::runtime_error(record.outcome.detail);
  return record;
}

Trial Trial::with(std::shared_ptr<const Agent> agent, const Limits& limits) const {
  Trial trial = *this;
  trial.entrant_.agent = std::move(agent);
  trial.conditions_.limits = limits;
  return trial;
}

void refuse_without_game(const CheckRequest& request, const AgentInfo& agent) {
  if (agent.game != custom_protocol) return;
  throw InputError(request.agent, 0, "this is an agent for a game from outside; add --game with that game's path");
}

// A program is tried on each game that it can speak to. An agent that dies before it can name its game does so in any.
const Game& guess_game(const CheckRequest& request, const GameRegistry& games, PrepareOptions options,
                       std::shared_ptr<const Agent>& agent) {
  if (agent->info().kind != AgentKind::stdio) return *games.all().front();
  options.on_warnings = nullptr;
  const Game* best = nullptr;
  std::pair<bool, std::size_t> best_showing;
  std::string first_failure;
  std::size_t tried = 0;
  bool speaks_json = false;
  for (const Game* game : games_of_sets(request, games)) {
    if (request.agent.starts_with(stdio_prefix) && !game->text_protocol()) continue;
    const std::shared_ptr<const Agent> program = prepare_agent(request.agent, game, games, options);
    if (program->info().build_error) continue;
    ++tried;
    speaks_json = speaks_json || !game->text_protocol();
    const Trial trial({.cpu_seconds = 1, .sandbox = request.sandbox}, games, *game, program);
    const Record record = trial.play(trial.instances().front());
    if (first_failure.empty() && fails_check(record.outcome.verdict))
      first_failure = fmt::format("\nIn {}, {}", game->info().id, record.outcome.detail);
    const std::pair showing(record.outcome.score > 0 && !fails_check(record.outcome.verdict),
                            record.actions.actions().size());
    if (best == nullptr || showing > best_showing)
      std::tie(best, best_showing, agent) = std::tuple(game, showing, program);
  }
  if (best == nullptr) throw InputError("no game here has a text protocol for a program to speak");
  // In another game than its own, a JSON program fails on lines that are right.
  if (tried > 1 && speaks_json && best_showing.second == 0) {
    throw InputError(fmt::format("{} gives no action in any game, so say which it is for with --game: {}{}",
                                 request.agent, join(games.ids(), ", "), first_failure));
  }
  print_finding({Finding::Kind::note, fmt::format("{} is a program, taken to play {}; --game says otherwise",
                                                  request.agent, best->info().id)});
  return *best;
}

std::string summary_of(const Instance& instance, const Record& record) {
  const Outcome& outcome = record.outcome;
  const std::string head = fmt::format("{}: {}, score {:.4g}, {:.3f} s of CPU", instance.name, name_of(outcome.verdict),
                                       outcome.score, record.cpu_seconds);
  return outcome.detail.empty() ? head : head + "\n" + outcome.detail;
}

}  // namespace arena::referee
