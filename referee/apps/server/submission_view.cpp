#include "referee/apps/server/submission_view.hpp"

#include "referee/results/report/replays.hpp"
#include "referee/results/standings/formats.hpp"

namespace arena::referee::server {
namespace {

constexpr std::size_t most_episodes_listed = 2000;

JsonText outline(const Slot& slot, const Record& record, const std::string& detail) {
  return JsonText::object({{"position", slot.position},
                           {"instance", slot.name},
                           {"verdict", name_of(record.outcome.verdict)},
                           {"score", record.outcome.score},
                           {"detail", detail}});
}

}  // namespace

JsonText summary_of(const Game& game, const Store& store, const StoredEntrant& entrant, const AgentInfo& agent) {
  const Standing row = compute_standings(game, store, {entrant}).rows.at(0);
  JsonText verdicts = JsonText::object();
  JsonText first_fault;
  for (std::size_t i = verdict_names.size(); i-- > 0;) {
    const auto verdict = static_cast<Verdict>(i);
    if (row.count(verdict) == 0) continue;
    verdicts.set(name_of(verdict), row.count(verdict));
    if (verdict == Verdict::solved || agent.build_error || first_fault.text() != "null") continue;
    const Slot slot = store.first_with(entrant, verdict).value();
    const Record record = store.record(entrant, slot).value();
    first_fault = outline(slot, record, record.outcome.detail);
  }
  return JsonText::object({{"score", row.score},
                           {"score_text", score_text(row.score.value_or(0), game.info().score_kind)},
                           {"ci95", JsonText::array({row.ci95.low, row.ci95.high})},
                           {"episodes", row.episodes},
                           {"verdicts", verdicts},
                           {"build_error", agent.build_error},
                           {"example_failure", first_fault}});
}

JsonText episodes_of(const Contest& contest, const Judgement& judgement) {
  const Store store(contest.open.store.folder(), Store::Access::read);
  JsonText episodes = JsonText::array();
  const auto list = [&](const Slot& slot, std::size_t, const Record& record) {
    const std::string& detail = record.outcome.detail;
    episodes.push(outline(slot, record, excerpt(detail.substr(0, detail.find('\n')), 200)));
  };
  store.scan({{.id = judgement.entrant}}, Depth::outcome, list, most_episodes_listed);
  return episodes;
}

std::optional<JsonText> episode_of(const Contest& contest, const Judgement& judgement, std::size_t position) {
  const Store store(contest.open.store.folder(), Store::Access::read);
  const std::optional<Slot> slot = store.slot_at(position);
  const std::optional<Record> record = slot ? store.record({.id = judgement.entrant}, *slot) : std::nullopt;
  if (!record) return std::nullopt;
  JsonText episode = outline(*slot, *record, record->outcome.detail);
  JsonText replay = replay_data(contest.game(), store.playthrough(*slot, *record), *record);
  replay.set("log", record->log);
  episode.set("replay", replay);
  return episode;
}

}  // namespace arena::referee::server
