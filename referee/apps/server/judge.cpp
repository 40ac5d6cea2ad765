#include "referee/apps/server/judge.hpp"

#include <fmt/core.h>

#include "referee/apps/server/submission_view.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::server {
namespace {

constexpr auto turn_length = std::chrono::seconds(3);

}  // namespace

Judge::Judge(const Contest& contest) : contest_(contest) {
  enqueue_all_owed();
  for (std::size_t i = 0; i < contest.jobs; ++i) threads_.emplace_back([this] { work(); });
}

Judge::~Judge() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

void Judge::enqueue(const Upload& upload, Round round) {
  const std::scoped_lock lock(mutex_);
  const Task task{upload, round};
  const auto known = activities_.find(task.key());
  if ((known != activities_.end() && known->second.state != "error") || contest_.judgement(upload, round)) return;
  activities_[task.key()] = {};
  queue_.push(upload.participant, task);
  changed_.notify_one();
}

void Judge::enqueue_all_owed() {
  const std::vector<Upload> uploads = contest_.ledger.uploads();
  if (const Phase phase = phase_now(contest_.rules, contest_.ledger); !phase.open) {
    for (const Upload& upload : last_of_each(uploads, phase.deadline)) enqueue(upload, Round::final);
  }
  for (const Upload& upload : uploads) enqueue(upload, Round::open);
}

Activity Judge::activity(const Upload& upload) const {
  const std::scoped_lock lock(mutex_);
  const auto known = activities_.find({upload.id, Round::open});
  Activity activity = known != activities_.end() ? known->second : Activity();
  if (activity.state == "queued") activity.ahead = queue_.ahead_of(upload.participant);
  return activity;
}

void Judge::announce(const Task& task, const char* state, std::optional<std::size_t> episodes_done) {
  const std::scoped_lock lock(mutex_);
  Activity& activity = activities_[task.key()];
  activity.episodes_done = episodes_done.value_or(activity.episodes_done);
  // A later turn finds the build in the cache.
  if (activity.state != "playing" || std::string_view(state) != "building") activity.state = state;
}

void Judge::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return stopping_ || queue_.has_turn_waiting(); });
    if (stopping_ || interrupted()) return;
    const Task task = queue_.begin_turn().value();
    const std::size_t jobs = std::max<std::size_t>(1, contest_.jobs / queue_.owners());
    lock.unlock();
    bool finished = true;
    bool failed = false;
    try {
      finished = take_turn(task, jobs);
    } catch (const std::exception& error) {
      print_warning(
          fmt::format("submission {} could not be played, and will be tried again: {}", task.upload.id, error.what()));
      failed = true;
    }
    lock.lock();
    if (failed) activities_[task.key()].state = "error";
    if (finished && !failed) activities_.erase(task.key());
    queue_.end_turn(task.upload.participant, finished);
  }
}

Entrant Judge::build(const Upload& upload) const {
  const TemporaryFolder folder;
  write_file_unsynced(folder.path() / upload.file_name, contest_.ledger.content(upload));
  PrepareOptions options = contest_.preparing;
  options.submission = true;
  options.base = folder.path();
  return {contest_.apart_from_house(contest_.ledger.participant(upload.participant).key),
          {},
          prepare_agent(upload.file_name, &contest_.game(), contest_.games, options)};
}

bool Judge::take_turn(const Task& task, std::size_t jobs) {
  announce(task, "building");
  const Stage& stage = contest_.stage(task.round);
  Tournament tournament = stage.tournament;
  tournament.entrants = {build(task.upload)};
  const StoredEntrant entrant = enrolled(tournament, stage.store).front();
  stage.store.forget_stale_failures({entrant});
  announce(task, "playing");

  const auto turn_ends = std::chrono::steady_clock::now() + turn_length;
  std::atomic<bool> has_begun = false;
  const auto should_stop = [&] {
    return stopping_ || interrupted() || (has_begun.exchange(true) && std::chrono::steady_clock::now() > turn_ends);
  };
  const auto show = [&](std::size_t done, std::size_t total) {
    announce(task, "playing", tournament.set.size() - total + done);
  };
  const PlaySummary played = play_missing(tournament, stage.store, {jobs, show, should_stop});
  if (played.done < played.total || interrupted()) return false;
  if (played.referee_errors > 0) throw std::runtime_error(played.first_referee_error);

  bool failed = false;
  stage.store.scan({entrant}, Depth::score, [&](const Slot&, std::size_t, const Record& record) {
    failed |= is_process_failure(record.outcome.verdict);
  });
  const JsonText summary = summary_of(contest_.game(), stage.store, entrant, tournament.entrants[0].agent->info());
  contest_.ledger.record(task.upload, task.round,
                         {entrant.id, stage.signature() + (failed ? contest_.software : ""), summary.text()});
  ++judged_;
  return true;
}

}  // namespace arena::referee::server
