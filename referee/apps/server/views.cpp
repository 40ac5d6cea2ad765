#include "referee/apps/server/views.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/server/summary.hpp"

namespace arena::referee::server {

JsonText moment_json(std::optional<Moment> moment) { return moment ? JsonText(iso_moment(*moment, "")) : JsonText(); }

std::optional<Moment> quota_returns(const std::vector<Moment>& used, const Rules& rules) {
  if (used.empty()) return std::nullopt;
  // More than the quota are there if it has been lowered.
  return used[used.size() - std::min(used.size(), rules.quota)] + seconds_a_day;
}

JsonText Views::parts() const {
  JsonText parts = JsonText::array();
  if (!contest_.rules().is_assignment) return parts;
  for (const grading::Part& part : contest_.whole_assignment().parts) {
    const auto stage = std::ranges::find(contest_.stages(), part.name, &Stage::name);
    const bool is_played = stage != contest_.stages().end();
    parts.push(JsonText::object({{"name", part.name},
                                 {"game", part.game->info().id},
                                 {"points", part.points},
                                 {"hidden", !is_played},
                                 {"file", part.file},
                                 {"instances", is_played ? JsonText(stage->tournament().set.size()) : JsonText()}}));
  }
  return parts;
}

JsonText Views::of_contest() const {
  const Phase phase = contest_.phase();
  const Rules& rules = contest_.rules();
  const GameInfo& game = contest_.stages().front().game().info();
  const bool has_own_scale = rules.is_assignment || contest_.is_ladder();
  const Languages& languages = contest_.assignment().languages;
  std::size_t instances = 0;
  for (const Stage& stage : contest_.stages()) instances += stage.tournament().set.size();
  const char* kind = contest_.is_ladder() ? "ladder" : "tournament";
  return JsonText::object(
      {{"title", contest_.assignment().title},
       {"game", game.id},
       {"win_rate", !has_own_scale && game.score_kind == ScoreKind::win_rate},
       {"lower_is_better", !has_own_scale && game.score_kind == ScoreKind::lower_is_better},
       {"instances", instances},
       {"open", phase.open},
       {"deadline", moment_json(phase.deadline)},
       {"frozen_at", moment_json(phase.frozen_at)},
       {"final_released", phase.released && board_.tables()->final},
       {"quota", rules.quota},
       {"upload_limit_bytes", rules.upload_bytes},
       {"kind", rules.is_assignment ? "assignment" : kind},
       {"now", moment_json(now())},
       {"released", phase.released},
       {"games", mapped(contest_.games(), [](const Game* one) { return one->info().id; })},
       {"accept", languages.accepted.empty() ? JsonText() : JsonText(languages.accepted_in_words())},
       {"due", moment_json(rules.late.due)},
       {"parts", parts()}});
}

Portfolio Views::portfolio(const Participant& participant) const {
  if (participant.disqualified) return {contest_.due_dates().of(contest_.ledger(), participant)};
  return portfolio_of(contest_.ledger(), contest_.due_dates(), participant, contest_.phase().deadline);
}

JsonText Views::warning(const Portfolio& portfolio) const {
  std::vector<std::string> sentences = portfolio.warnings(contest_.phase().open);
  const std::optional<Upload> entry = portfolio.entry();
  if (const std::optional<Judgement> judgement = entry ? contest_.judgement(*entry) : std::nullopt) {
    for (const std::string& file : missing_files_in(judgement->summary)) {
      sentences.push_back(fmt::format("Submission {} counts, and has no {}, so it earns nothing where that is needed.",
                                      entry->id, file));
    }
  }
  return sentences.empty() ? JsonText() : JsonText(join(sentences, " "));
}

JsonText Views::of(const Participant& participant) const {
  constexpr std::size_t most_listed = 50;
  const Ledger& ledger = contest_.ledger();
  const Rules& rules = contest_.rules();
  const Portfolio own = portfolio(participant);
  std::optional<std::int64_t> entry;
  if (const std::optional<Upload> counts = own.entry()) entry = counts->id;

  const std::vector<Upload> submissions = ledger.submissions(participant.id);
  JsonText newest_first = JsonText::array();
  for (std::size_t age = 0; age < submissions.size(); ++age) {
    const Upload& upload = submissions[submissions.size() - 1 - age];
    if (age < most_listed || upload.id == entry) newest_first.push(of(upload, entry, own.due));
  }
  const grading::Lateness lateness = own.due.lateness_at(now());
  const std::vector<Upload> tries = ledger.tries(participant.id);
  const std::vector<Moment> used = ledger.quota_used(participant.id);
  return JsonText::object(
      {{"name", participant.name},
       {"shown_as", contest_.shown_name(participant)},
       {"quota_left", rules.quota - std::min(rules.quota, used.size())},
       {"submissions", newest_first},
       {"organiser", false},
       {"number", participant.id},
       {"quota_returns", moment_json(quota_returns(used, rules))},
       {"entry", entry},
       {"chosen", own.chosen},
       {"warning", warning(own)},
       {"due", moment_json(own.due.moment())},
       {"if_submitted_now", lateness.late ? JsonText(lateness.reason + lateness.balance) : JsonText()},
       {"disqualified", participant.disqualified},
       {"try", tries.empty() ? JsonText() : of(tries.back(), std::nullopt, own.due)}});
}

JsonText Views::of(const Upload& upload) const {
  const Portfolio own = portfolio(contest_.ledger().participant(upload.participant));
  const std::optional<Upload> entry = own.entry();
  return of(upload, entry ? std::optional(entry->id) : std::nullopt, own.due);
}

JsonText Views::of(const Upload& upload, std::optional<std::int64_t> entry, const DueDate& due) const {
  // In this order, since a task goes only after its judgement has come.
  Activity activity = judge_.activity(upload);
  const std::optional<Judgement> judgement = upload.cancelled ? std::nullopt : contest_.judgement(upload);
  if (upload.cancelled) activity = {"cancelled"};
  if (judgement) {
    const std::size_t episodes = episodes_in(judgement->summary);
    activity = {"done", 0, {true, episodes, episodes}};
  }
  return JsonText::object({{"id", upload.id},
                           {"file", upload.file_name},
                           {"received", moment_json(upload.received)},
                           {"state", activity.state},
                           {"ahead", activity.ahead},
                           {"progress", JsonText::array({activity.progress.done, activity.progress.total})},
                           {"result", judgement ? JsonText::verbatim(judgement->summary) : JsonText()},
                           {"is_try", upload.is_try},
                           {"counts", upload.id == entry},
                           {"late", !upload.is_try && due.lateness_at(upload.received).late},
                           {"builds", upload.builds},
                           {"first_fault", activity.progress.first_fault}});
}

}  // namespace arena::referee::server
