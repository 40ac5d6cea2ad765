#include "referee/runs/tournament/play_episode.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "arena/v1/agent.pb.h"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

/// Not the run's `--seed`, from which an agent could make a public set's instances for itself.
constexpr std::uint64_t agent_seed = 1;

std::string start_message(const Game& game, const Episode& episode, const Settings& params) {
  v1::Start start;
  start.set_game(game.info().id);
  start.set_seed(agent_seed);
  for (const auto& [key, value] : params) {
    v1::Param& param = *start.add_params();
    param.set_key(key);
    param.set_value(value);
  }
  start.set_briefing(episode.briefing());
  return start.SerializeAsString();
}

Outcome trade_until_end(Episode& episode, AgentSession& session, const Limits& limits, ActionLog& actions) {
  while (!episode.outcome()) {
    const Reply reply = session.act(episode.observation());
    if (const auto* fault = std::get_if<Fault>(&reply)) return episode.abandoned(*fault);
    const auto action = std::get<std::string_view>(reply);
    if (actions.stored().size() + action.size() > limits.action_mib * mebibyte) {
      return episode.abandoned(
          {Verdict::output_limit, fmt::format("its actions came to more than {} MiB", limits.action_mib)});
    }
    actions.append(action);
    episode.apply(action);
  }
  return *episode.outcome();
}

/// The action that ended the episode came after a limit. Taking it back lets the record replay to its verdict.
Record without_last_action(Episode& fresh, const ActionLog& log, const Fault& fault) {
  Record record;
  const std::vector<std::string> actions = log.actions();
  for (std::size_t i = 0; i + 1 < actions.size(); ++i) {
    record.actions.append(actions[i]);
    fresh.apply(actions[i]);
  }
  record.outcome = fresh.abandoned(fault);
  return record;
}

Record play(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
            Worker& worker, std::optional<Doubt>& doubt) {
  const std::unique_ptr<Episode> episode = game.start(instance, conditions.settings);
  if (const auto& error = entrant.agent->info().build_error)
    return {episode->abandoned({Verdict::build_error, *error})};

  Record record;
  const std::string start = start_message(game, *episode, entrant.params);
  const EpisodeSetup setup{game, start, conditions.limits};
  const std::unique_ptr<AgentSession> session = entrant.agent->begin(worker, setup);
  record.outcome = trade_until_end(*episode, *session, conditions.limits, record.actions);
  SessionReport report = session->finish();
  if (report.late_fault && episode->outcome()) {
    record = without_last_action(*game.start(instance, conditions.settings), record.actions, *report.late_fault);
  }
  if (is_fault(record.outcome.verdict)) entrant.agent->require_intact();
  doubt = std::move(report.doubt);
  record.cpu_seconds = report.cpu_seconds;
  record.set_log(report.log);
  record.actions.compress();
  return record;
}

}  // namespace

Record play_episode(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
                    Worker& worker) {
  Record record;
  const auto attempt = [&] {
    std::optional<Doubt> doubt;
    record = play(game, instance, conditions, entrant, worker, doubt);
    return doubt;
  };
  try {
    // One who can remember the instance gets no second try.
    if (const AgentInfo& info = entrant.agent->info(); info.remote || info.kind == AgentKind::person) {
      attempt();
    } else {
      settle(attempt);
    }
  } catch (const std::exception& error) {
    record = {{Verdict::referee_error, 0, {}, error.what()}};
  }
  record.outcome.detail = printable(record.outcome.detail);
  return record;
}

}  // namespace arena::referee
