#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "referee/apps/server/contest.hpp"
#include "referee/apps/server/fair_queue.hpp"

namespace arena::referee::server {

/// Where a submission that has no judgement stands.
struct Activity {
  /// "queued", "building", "playing", or "error" after a fault of ours, which is tried again.
  std::string state = "queued";
  std::size_t ahead = 0;
  std::size_t episodes_done = 0;
};

/// Builds and plays submissions on `contest.jobs` threads, in turns of a few seconds, so that no agent holds up the
/// rest. The ledger is the only record of what is owed, so a restart loses nothing.
class Judge {
 public:
  explicit Judge(const Contest& contest);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge();

  void enqueue(const Upload& upload, Round round);
  /// Queues whatever the ledger shows to be unplayed; once the tournament has closed, that includes the final.
  void enqueue_all_owed();

  Activity activity(const Upload& upload) const;
  /// Grows with each judgement.
  std::size_t judged() const { return judged_; }

 private:
  struct Task {
    Upload upload;
    Round round = Round::open;

    std::pair<std::int64_t, Round> key() const { return {upload.id, round}; }
  };

  void work();
  /// Whether the task is finished.
  bool take_turn(const Task& task, std::size_t jobs);
  Entrant build(const Upload& upload) const;
  void announce(const Task& task, const char* state, std::optional<std::size_t> episodes_done = {});

  const Contest& contest_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  FairQueue<Task> queue_;
  std::map<std::pair<std::int64_t, Round>, Activity> activities_;
  std::atomic<std::size_t> judged_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace arena::referee::server
