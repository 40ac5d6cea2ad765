#include "referee/apps/server/hearing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "referee/apps/server/summary.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/runs/tournament/rounds.hpp"
#include "referee/sandbox/client/errand.hpp"

namespace arena::referee::server {
namespace {

struct UnfitRival : std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool is_worth_showing(const Record& record) {
  return record.counts() && is_fault(record.outcome.verdict) && record.outcome.verdict != Verdict::build_error;
}

Entrant build_rival(const Contest& contest, const Stage& stage, std::int64_t id) try {
  Entrant rival = contest.build_entry(contest.ledger().appearing_as(id, stage.name()).value(), stage);
  if (rival.agent->info().build_error || stage.store().enrol(rival.stored()) != id)
    throw std::runtime_error("it no longer builds as it did");
  return rival;
} catch (const std::exception& error) {
  throw UnfitRival(std::string("a rival cannot play: ") + error.what());
}

}  // namespace

Hearing::Hearing(const Contest& contest, const Board& board, Upload upload)
    : contest_(contest), board_(board), upload_(std::move(upload)) {
  for (const Stage& stage : contest.stages()) progress_.total += meetings_in(stage) * episodes_of_a_meeting(stage);
}

bool Hearing::climbs() const {
  return contest_.is_ladder() && !upload_.is_try &&
         (built_.entrants.empty() || !built_.entrants.front().agent->info().build_error);
}

std::size_t Hearing::meetings_in(const Stage& stage) const {
  if (!climbs()) return upload_.is_try || contest_.is_ladder() ? 1 : stage.part().plan.hosts;
  const std::size_t rivals = std::ranges::count_if(
      board_.tables()->rungs, [&](const Rung& rung) { return rung.participant != upload_.participant; });
  const std::size_t others = stage.seats() - 1;
  return std::min(contest_.rules().meetings, (rivals + others - 1) / others);
}

std::size_t Hearing::episodes_of_a_meeting(const Stage& stage) const {
  return stage.seats() * (upload_.is_try ? stage.sample().size() : stage.tournament().set.size());
}

void Hearing::build() {
  built_ = contest_.build(upload_);
  if (const auto error = build_errors(contest_, built_); error && !upload_.is_try)
    contest_.check_blame(upload_, *error);
  const std::deque<Stage>& stages = contest_.stages();
  Ledger& ledger = contest_.ledger();
  // A turn that was given up may have failed halfway through this.
  appearances_.clear();
  for (const Stage& stage : stages) {
    StoredEntrant entrant = built_.entrants[appearances_.size()].stored();
    entrant.id = stage.store().enrol(entrant);
    stage.store().forget_stale_failures({entrant});
    Appearance appearance{entrant.id, {}, stage.signature()};
    if (!climbs() && stage.seats() > 1) appearance.rivals = stage.against_house(meetings_in(stage));
    const std::optional<Appearance> earlier = ledger.appearance(upload_, stage.name());
    const bool goes_on = earlier && earlier->entrant == entrant.id && earlier->signature == stage.signature();
    appearances_.push_back(goes_on ? *earlier : appearance);
  }
  ledger.atomically([&] {
    for (std::size_t i = 0; i < stages.size(); ++i) ledger.record(upload_, stages[i].name(), appearances_[i]);
  });
  if (upload_.is_try) forget_earlier_tries();
  progress_.is_built = true;
  show_fault();
}

void Hearing::forget_earlier_tries() const {
  Ledger& ledger = contest_.ledger();
  for (const Upload& earlier : ledger.tries(upload_.participant)) {
    if (earlier.id >= upload_.id) continue;
    for (std::size_t i = 0; i < appearances_.size(); ++i) {
      const Stage& stage = contest_.stages()[i];
      const std::optional<Appearance> appearance = ledger.appearance(earlier, stage.name());
      if (!appearance || appearance->entrant == appearances_[i].entrant) continue;
      if (const auto entrant = stage.store().entrant_with_id(appearance->entrant)) stage.store().forget_all({*entrant});
    }
    ledger.remove_try(earlier);
  }
}

bool Hearing::go_on(const Turn& turn) {
  if (!progress_.is_built) build();
  turn.on_progress(progress_);
  for (; stage_ < built_.entrants.size() && !has_seen_enough_; ++stage_, meeting_ = 0) {
    if (!play_stage(turn)) return false;
  }
  judge();
  return true;
}

bool Hearing::play_stage(const Turn& turn) {
  const Appearance& own = appearances_[stage_];
  const std::size_t others = contest_.stages()[stage_].seats() - 1;
  const auto has_meeting = [&] {
    return others == 0 ? meeting_ == 0 : meeting_ * others < own.rivals.size() || find_rivals();
  };
  while (!has_seen_enough_ && has_meeting()) {
    const std::span rivals = std::span(own.rivals).subspan(meeting_ * others, others);
    const Appearance meeting{own.entrant, {rivals.begin(), rivals.end()}};
    try {
      if (!play_meeting(meeting, turn)) return false;
      episodes_before_ += episodes_of_a_meeting(contest_.stages()[stage_]);
      ++meeting_;
    } catch (const std::exception& error) {
      // Any cause may lie with a rival, who must not hold this upload up. One that is not known to is excused once.
      const bool lies_with_rival = dynamic_cast<const UnfitRival*>(&error) != nullptr;
      if (!climbs() || interrupted() || (!lies_with_rival && std::exchange(has_excused_, true))) throw;
      print_warning(fmt::format("submission {} gets other rivals, because of this: {}", upload_.id, error.what()));
      pass_over(meeting);
    }
  }
  return true;
}

bool Hearing::play_meeting(const Appearance& meeting, const Turn& turn) {
  const Stage& stage = contest_.stages()[stage_];
  const auto show = [&](std::size_t done, std::size_t total) {
    progress_.done = episodes_before_ + episodes_of_a_meeting(stage) - total + done;
    progress_.total = std::max(progress_.total, progress_.done);
    if (has_fault_) show_fault();
    turn.on_progress(progress_);
  };
  const auto watch = [&](const Entrant& entrant, const Record& record) {
    if (entrant.name == built_.entrants[stage_].name && is_worth_showing(record)) has_fault_ = true;
    if (upload_.is_try && record.outcome.verdict == Verdict::time_limit) has_seen_enough_ = true;
  };
  const PlaySummary played = stage.play(std::array{meeting}, guests_of(meeting),
                                        {.jobs = turn.jobs,
                                         .on_progress = show,
                                         .should_stop = [&] { return has_seen_enough_ || turn.should_stop(); },
                                         .only_positions = upload_.is_try ? &stage.sample() : nullptr,
                                         .on_record = watch});
  if (interrupted() || is_abandoned()) return false;
  if (played.referee_errors > 0) throw std::runtime_error(played.first_referee_error);
  return played.done == played.total || has_seen_enough_;
}

bool Hearing::find_rivals() {
  if (!climbs() || meeting_ >= contest_.rules().meetings) return false;
  const Stage& stage = contest_.stages().front();
  const std::vector<std::int64_t> rivals =
      next_rivals(board_.tables()->rungs, upload_.participant, encounters(), stage.seats() - 1);
  if (rivals.empty()) return false;
  Appearance& own = appearances_.front();
  own.rivals.insert(own.rivals.end(), rivals.begin(), rivals.end());
  contest_.ledger().record(upload_, stage.name(), own);
  progress_.total = std::max(meetings_in(stage), meeting_ + 1) * episodes_of_a_meeting(stage);
  return true;
}

std::vector<Encounter> Hearing::encounters() const {
  Store store = contest_.stages().front().reader();
  const Cast cast(store, appearances_);
  store.set_entrants(cast.entrants, cast.pairings);
  std::vector<Encounter> found = passed_over_;
  const std::vector<PairingScore> scores = pairing_scores(store);
  for (std::size_t index = 0; index < scores.size(); ++index) {
    for (const std::size_t rival : std::span(cast.pairings[index].players).subspan(1))
      found.push_back(
          {cast.entrants[rival].id, scores[index].points.front(), static_cast<double>(scores[index].matches)});
  }
  return found;
}

std::map<std::int64_t, Entrant> Hearing::guests_of(const Appearance& meeting) const {
  const Stage& stage = contest_.stages()[stage_];
  std::map<std::int64_t, Entrant> guests{{meeting.entrant, built_.entrants[stage_]}};
  for (const std::int64_t id : meeting.rivals) {
    if (guests.contains(id) || std::ranges::count(stage.house(), id, &StoredEntrant::id) > 0) continue;
    guests.emplace(id, build_rival(contest_, stage, id));
  }
  return guests;
}

void Hearing::pass_over(const Appearance& meeting) {
  for (const std::int64_t rival : meeting.rivals) passed_over_.push_back({rival});
  std::vector<std::int64_t>& rivals = appearances_.front().rivals;
  const auto first = rivals.begin() + static_cast<std::ptrdiff_t>(meeting_ * meeting.rivals.size());
  rivals.erase(first, first + std::ssize(meeting.rivals));
  contest_.ledger().record(upload_, contest_.stages().front().name(), appearances_.front());
}

void Hearing::show_fault() {
  if (progress_.first_fault) return;
  const EpisodeList list(contest_, upload_);
  list.scan([&](const EpisodeList::Place& place, const Slot& slot, const Record& record) {
    if (!progress_.first_fault && is_worth_showing(record)) progress_.first_fault = list.outline(place, slot, record);
  });
}

void Hearing::judge() {
  if (contest_.is_ladder() && appearances_.front().rivals.empty()) throw std::runtime_error("it could meet no rival");
  const Summary summary = summary_of(contest_, upload_, built_);
  Ledger& ledger = contest_.ledger();
  ledger.atomically([&] {
    contest_.note_builds(upload_, summary.builds);
    ledger.record(upload_, Round::open,
                  {appearances_.front().entrant, contest_.sealed(contest_.open_signature(), summary.has_failure),
                   summary.json.text()});
  });
}

}  // namespace arena::referee::server
