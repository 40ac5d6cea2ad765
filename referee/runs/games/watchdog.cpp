#include "referee/runs/games/watchdog.hpp"

#include <csignal>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace arena::referee {

class Watchdog::Kennel {
 public:
  /// Never destroyed, so that its thread need not be waited for.
  static Kennel& of_this_process() {
    static auto* const kennel = new Kennel;
    return *kennel;
  }

  std::mutex mutex;
  std::set<Watchdog*> dogs;

 private:
  Kennel() {
    // Signals are for the threads that expect them.
    sigset_t all;
    sigset_t before;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread([this] { watch(); }).detach();
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  /// Looks are counted and not timed, so that a referee which was suspended blames no game.
  [[noreturn]] void watch() {
    constexpr std::chrono::milliseconds between_looks(250);
    for (;;) {
      std::this_thread::sleep_for(between_looks);
      const std::scoped_lock lock(mutex);
      for (Watchdog* dog : dogs) {
        const std::uint64_t changes = dog->changes_.load(std::memory_order_relaxed);
        const bool waits_on = changes == std::exchange(dog->last_seen_, changes) && changes % 2 == 1;
        dog->waited_ = waits_on ? dog->waited_ + between_looks : std::chrono::milliseconds();
        if (dog->waited_ >= dog->patience_ && !std::exchange(dog->barked_, true)) dog->bark_();
      }
    }
  }
};

Watchdog::Watchdog(std::chrono::seconds patience, std::function<void()> bark)
    : patience_(patience), bark_(std::move(bark)) {
  Kennel& kennel = Kennel::of_this_process();
  const std::scoped_lock lock(kennel.mutex);
  kennel.dogs.insert(this);
}

Watchdog::~Watchdog() { dismiss(); }

bool Watchdog::dismiss() {
  Kennel& kennel = Kennel::of_this_process();
  const std::scoped_lock lock(kennel.mutex);
  kennel.dogs.erase(this);
  return barked_;
}

}  // namespace arena::referee
