#include "referee/runs/tournament/play_episode.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "arena/v1/agent.pb.h"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

/// Not the run's `--seed`, from which an agent could make a public set's instances for itself.
constexpr std::uint64_t agent_seed = 1;

std::string start_message(const Game& game, const Match& match, const Settings& params) {
  v1::Start start;
  start.set_game(game.info().id);
  start.set_seed(agent_seed);
  for (const auto& [key, value] : params) {
    v1::Param& param = *start.add_params();
    param.set_key(key);
    param.set_value(value);
  }
  start.set_briefing(match.briefing_for(0));
  return start.SerializeAsString();
}

/// Returns whether the last ply was an action.
bool trade_until_end(Match& match, AgentSession& session, const Limits& limits, ActionLog& actions) {
  Ply ply;
  while (!match.movers().empty()) {
    ply = session.act(match.observation_for(0));
    const auto* action = std::get_if<std::string_view>(&ply);
    if (action != nullptr && actions.stored().size() + action->size() > limits.action_mib * mebibyte) {
      ply = Fault{Verdict::output_limit, fmt::format("its actions came to more than {} MiB", limits.action_mib)};
    } else if (action != nullptr) {
      actions.append(*action);
    }
    match.play({&ply, 1});
  }
  return std::holds_alternative<std::string_view>(ply);
}

/// `actions` do not end the match.
Record ended_by(const Fault& fault, Match& fresh, std::span<const std::string> actions = {}) {
  Record record;
  for (const std::string& action : actions) {
    record.actions.append(action);
    fresh.play(std::array{Ply(action)});
  }
  if (!fresh.movers().empty()) fresh.play(std::array{Ply(fault)});
  return record;
}

void take_result(Record& record, const Match& match) {
  record.outcome = match.outcome_of(0);
  for (const std::string& drawing : match.drawings_for(0)) record.drawings.append(drawing);
  record.drawings.compress();
  record.actions.compress();
}

Record forfeit(const Game& game, const Instance& instance, const Conditions& conditions, const Fault& fault) {
  const std::unique_ptr<Match> match = game.start_match(instance, conditions.settings);
  Record record = ended_by(fault, *match);
  take_result(record, *match);
  return record;
}

Record play(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
            Worker& worker, std::optional<Doubt>& doubt) {
  if (const auto& error = entrant.agent->info().build_error)
    return forfeit(game, instance, conditions, {Verdict::build_error, *error});

  std::unique_ptr<Match> match = game.start_match(instance, conditions.settings);
  Record record;
  const std::string start = start_message(game, *match, entrant.params);
  const EpisodeSetup setup{game, start, conditions.limits};
  const std::unique_ptr<AgentSession> session = entrant.agent->begin(worker, setup);
  const bool acted_last = trade_until_end(*match, *session, conditions.limits, record.actions);
  SessionReport report = session->finish();
  if (report.late_fault && acted_last) {
    // The action that ended the episode came after a limit. Taking it back lets the record replay to its verdict.
    const std::vector<std::string> actions = record.actions.actions();
    match = game.start_match(instance, conditions.settings);
    record =
        ended_by(*report.late_fault, *match, std::span(actions).first(std::max<std::size_t>(actions.size(), 1) - 1));
  }
  take_result(record, *match);
  if (is_fault(record.outcome.verdict)) entrant.agent->require_intact();
  doubt = std::move(report.doubt);
  record.cpu_seconds = report.cpu_seconds;
  record.set_log(report.log);
  return record;
}

Record record_of_error(const std::exception& error) {
  return {{Verdict::referee_error, 0, {}, printable(error.what())}};
}

}  // namespace

Record play_episode(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
                    Worker& worker) {
  Record record;
  const auto attempt = [&] {
    std::optional<Doubt> doubt;
    try {
      record = play(game, instance, conditions, entrant, worker, doubt);
    } catch (const RulesError& error) {
      record = record_of_error(error);
    }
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
    record = record_of_error(error);
  }
  record.outcome.detail = printable(record.outcome.detail);
  return record;
}

Record forfeit_episode(const Game& game, const Instance& instance, const Conditions& conditions,
                       const Fault& fault) try {
  return forfeit(game, instance, conditions, fault);
} catch (const RulesError& error) {
  return record_of_error(error);
}

}  // namespace arena::referee
