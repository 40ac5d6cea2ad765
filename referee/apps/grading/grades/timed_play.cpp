#include "referee/apps/grading/grades/timed_play.hpp"

#include "arena/core/text.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {

using Seconds = std::chrono::duration<double>;

bool TimedPlay::run() {
  const bool ended = run_stages();
  for (Field& field : fields_) field.cut_short = !ended || stopped_early_;
  return ended;
}

bool TimedPlay::run_stages() {
  const Assignment& assignment = coursework_->assignment;
  // One submission is graded on what there is, so a slow build must not cost it the parts before.
  const bool in_stages = seconds_ && coursework_->download.layout == Layout::one;
  for (const Stage& stage : in_stages ? stages_of(assignment) : std::vector<Stage>{all_parts(assignment)}) {
    if (!ends_in_time([this, stage] { staged_ = prepare_fields(*coursework_, stage); })) return false;
    for (const Part* part : stage) {
      const std::size_t index = part - assignment.parts.data();
      fields_[index] = staged_[index];
    }
    defer_interruptions();
    const auto play = [this] { played_ += play_parts(*coursework_, staged_, out_, [this] { return should_stop(); }); };
    if (!ends_in_time(play)) return false;
    if (interrupted()) break;
  }
  print_note("played " + counted(played_, "episode"));
  return true;
}

bool TimedPlay::ends_in_time(const std::function<void()>& work) {
  running_ = std::async(seconds_ ? std::launch::async : std::launch::deferred, work);
  if (seconds_ && running_.wait_until(begun_ + Seconds(*seconds_)) == std::future_status::timeout) return false;
  running_.get();
  return true;
}

bool TimedPlay::should_stop() {
  constexpr double longest_grace = 2;
  if (seconds_ && Clock::now() - begun_ >= Seconds(*seconds_ - std::min(longest_grace, *seconds_ / 4))) {
    stopped_early_ = true;
  }
  return interrupted() || stopped_early_;
}

}  // namespace arena::referee::grading
