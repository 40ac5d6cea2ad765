#include "referee/apps/server/final.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/hash.hpp"
#include "arena/core/mapped.hpp"
#include "referee/apps/server/portfolio.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/sandbox/client/errand.hpp"

namespace arena::referee::server {

Finalists::Finalists(const Contest& contest, const Phase& phase)
    : signature(contest.with_build_rules(contest.final().signature())) {
  std::vector<Upload> uploads =
      phase.open ? std::vector<Upload>() : all_entries(contest.ledger(), contest.due_dates(), phase.deadline);
  if (contest.is_ladder()) {
    // These would only give away wins.
    std::erase_if(uploads, [](const Upload& entry) { return entry.builds == false; });
    const PairingPlan& plan = contest.final().part().plan;
    signature += fmt::format("/{} {} {}", static_cast<int>(plan.scheme), plan.hosts, plan.rounds);
    for (const Upload& entry : uploads) signature += fmt::format(" {}", entry.id);
    signature = to_hex(hash_of({signature}));
  }
  for (const Upload& entry : uploads) entries.emplace_back(entry, contest.judgement(entry, Round::final, signature));
}

bool Finalists::have_played() const {
  return std::ranges::all_of(entries, [](const auto& entry) { return entry.second.has_value(); });
}

std::vector<std::int64_t> Finalists::ids() const {
  return mapped(entries, [](const auto& entry) { return entry.first.id; });
}

void Final::catch_up(bool retry) {
  if (contest_.rules().is_assignment) return;
  Finalists finalists(contest_, contest_.phase());
  if (begun_with_ == finalists.ids() && (is_playing_ || !retry)) return;
  thread_ = {};
  begun_with_ = finalists.ids();
  {
    const std::scoped_lock lock(mutex_);
    status_ = {};
  }
  if (finalists.have_played()) return;
  // The folder is about to hold other pairings than those that were judged.
  if (contest_.is_ladder()) contest_.ledger().forget_judgements(Round::final);
  is_playing_ = true;
  thread_ = std::jthread(
      [this, finalists = std::move(finalists)](const std::stop_token& abandon) { work(abandon, finalists); });
}

Final::Status Final::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void Final::note_problem(const std::string& problem) {
  print_warning("the final could not all be played, and will be tried again: " + problem);
  const std::scoped_lock lock(mutex_);
  if (!status_.problem) status_.problem = problem;
}

void Final::work(const std::stop_token& abandon, const Finalists& finalists) {
  yield_to_other_threads();
  const Errand errand{abandon};
  const Errand::Scope scope(&errand);
  try {
    play(finalists);
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the next finalists go on from what is stored.
  } catch (const std::exception& error) {
    note_problem(error.what());
  }
  is_playing_ = false;
  ++changes_;
}

std::optional<Entrant> Final::build(const Upload& entry) try {
  return contest_.build_entry(entry, contest_.final());
} catch (const std::exception& error) {
  note_problem(entry.called() + ": " + error.what());
  return std::nullopt;
}

void Final::play(const Finalists& finalists) {
  const Stage& stage = contest_.final();
  const bool together = contest_.is_ladder();
  std::vector<Upload> owed;
  for (const auto& [entry, judgement] : finalists.entries) {
    if (together || !judgement) owed.push_back(entry);
  }
  std::vector<std::optional<Entrant>> built(owed.size());
  parallel_for(owed.size(), contest_.jobs(), [&, errand = Errand::current()](std::size_t index) {
    const Errand::Scope scope(errand);
    built[index] = build(owed[index]);
  });
  // One that does not build may have given way to an earlier submission.
  if (Finalists(contest_, contest_.phase()).ids() != finalists.ids()) return;

  Tournament tournament = stage.tournament();
  if (!together) tournament.entrants.clear();
  const std::size_t first = tournament.entrants.size();
  std::vector<Upload> playing;
  for (std::size_t index = 0; index < owed.size(); ++index) {
    if (!built[index]) continue;
    tournament.entrants.push_back(*built[index]);
    playing.push_back(owed[index]);
  }
  if (together && playing.size() < owed.size()) return;
  if (together) begin_tournament(tournament, stage.store());
  const std::vector<StoredEntrant> entrants = enrolled(tournament, stage.store());
  stage.store().forget_stale_failures(entrants);
  const auto show = [&](std::size_t done, std::size_t total) {
    const std::scoped_lock lock(mutex_);
    status_.done = done;
    status_.total = total;
  };
  const PlaySummary played = play_missing(tournament, stage.store(), {contest_.jobs(), show, interrupted});
  if (is_abandoned() || interrupted()) return;
  if (played.referee_errors > 0) note_problem(played.first_referee_error);
  if (together && played.referee_errors > 0) return;
  for (std::size_t index = 0; index < playing.size(); ++index)
    judge(playing[index], entrants[first + index], finalists.signature);
}

void Final::judge(const Upload& entry, const StoredEntrant& entrant, const std::string& signature) {
  bool has_failure = false;
  bool counts = true;
  contest_.final().store().scan({entrant}, Depth::score, [&](const Slot&, std::size_t, const Record& record) {
    has_failure |= is_process_failure(record.outcome.verdict);
    counts &= record.counts();
  });
  if (counts)
    contest_.ledger().record(entry, Round::final, {entrant.id, contest_.sealed(signature, has_failure), "{}"});
}

}  // namespace arena::referee::server
