#pragma once

#include <atomic>
#include <chrono>
#include <future>

#include "referee/apps/grading/grades/coursework.hpp"

namespace arena::referee::grading {

/// Builds and plays within a budget of clock time, if there is one. The destructor waits for work that outlasts it.
class TimedPlay {
 public:
  using Clock = std::chrono::steady_clock;

  TimedPlay(std::shared_ptr<const Coursework> coursework, std::filesystem::path out, std::optional<double> seconds,
            Clock::time_point begun)
      : coursework_(std::move(coursework)), out_(std::move(out)), seconds_(seconds), begun_(begun) {}

  /// False if a compiler or an agent is still at work.
  bool run();
  /// Empty for the parts that were not built in time.
  const std::vector<Field>& fields() const { return fields_; }
  bool stopped_early() const { return stopped_early_; }

 private:
  bool run_stages();
  bool ends_in_time(const std::function<void()>& work);
  bool should_stop();

  std::shared_ptr<const Coursework> coursework_;
  std::filesystem::path out_;
  std::optional<double> seconds_;
  Clock::time_point begun_;
  std::vector<Field> staged_;
  std::vector<Field> fields_{coursework_->assignment.parts.size()};
  std::size_t played_ = 0;
  std::atomic<bool> stopped_early_ = false;
  std::future<void> running_;
};

}  // namespace arena::referee::grading
