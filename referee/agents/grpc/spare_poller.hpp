#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/completion_queue.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace arena::referee {

/// Watches a server's sockets when no episode's thread does.
///
/// gRPC lets one thread at a time watch all sockets. Left to itself, the thread that waits for new calls takes that
/// role whenever an episode's thread is busy with its agent, and must then hand each request over, which costs more
/// than the agent's step. Once the server has a queue of ours, that thread watches nothing, and this one stands back.
class SparePoller {
 public:
  /// Marks a thread that reads a stream often, and so watches the sockets itself.
  class Relief {
   public:
    explicit Relief(SparePoller& poller) : poller_(poller) { poller_.count(+1); }
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;
    ~Relief() { poller_.count(-1); }

   private:
    SparePoller& poller_;
  };

  /// `queue` is from `ServerBuilder::AddCompletionQueue`. Shut the server down before this is destroyed.
  explicit SparePoller(std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : queue_(std::move(queue)), thread_([this] { poll(); }) {}
  SparePoller(const SparePoller&) = delete;
  SparePoller& operator=(const SparePoller&) = delete;
  ~SparePoller() { queue_->Shutdown(); }

 private:
  /// How long a new call may go unnoticed while every agent is thinking.
  static constexpr std::chrono::milliseconds rest{2};

  void count(int change) {
    const std::lock_guard lock(mutex_);
    reliefs_ += change;
    if (reliefs_ == 0) return unrelieved_.notify_one();
    if (std::exchange(watching_, false)) wake_.Set(queue_.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), this);
  }

  /// Until when to watch next: for as long as it takes if nobody else does, or else only for a glance.
  gpr_timespec next_deadline() {
    std::unique_lock lock(mutex_);
    watching_ = unrelieved_.wait_for(lock, rest, [&] { return reliefs_ == 0; });
    return watching_ ? gpr_inf_future(GPR_CLOCK_MONOTONIC) : gpr_inf_past(GPR_CLOCK_MONOTONIC);
  }

  void poll() {
    void* tag = nullptr;
    bool ok = false;
    while (queue_->AsyncNext(&tag, &ok, next_deadline()) != grpc::CompletionQueue::SHUTDOWN) {
    }
  }

  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  /// The queue's only event. It ends a watch that has no deadline.
  grpc::Alarm wake_;
  std::mutex mutex_;
  std::condition_variable unrelieved_;
  int reliefs_ = 0;
  bool watching_ = false;
  std::jthread thread_;
};

}  // namespace arena::referee
