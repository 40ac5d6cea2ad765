#include "referee/sandbox/host/watch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "referee/sandbox/host/broker.hpp"
#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/job_output.hpp"
#include "referee/sandbox/host/scratch_cap.hpp"
#include "referee/sandbox/host/usage.hpp"
#include "referee/sandbox/host/wall_clock.hpp"
#include "referee/sandbox/protocol/where.hpp"

namespace arena::host {
namespace {

constexpr int tick_milliseconds = 10;

class Watch {
 public:
  explicit Watch(const RunningJob& job)
      : job_(job),
        log_(job.log, job.limits.output_mib * mebibyte),
        answer_(job.log, job.limits.output_mib * mebibyte),
        noticeboard_(job.noticeboard),
        line_(job.line) {}

  void run() {
    while (!cause_) wait_for_event();
    const bool out_of_time =
        cause_ == EndCause::cpu_limit || cause_ == EndCause::move_limit || cause_ == EndCause::wall_limit;
    if ((out_of_time || asked_to_locate_) && !is_compiler() && !is_held()) ask_where_it_is();
    const double last_deadline = move_deadline();
    if (job_.takes_turns) noticeboard_->ended = true;
    const rusage usage = end_processes();
    drain();
    while (in_setup_ && is_readable(line_)) hear_job();
    if (clock_.was_held_up()) note(Hindrance::held_up);
    if (was_killed_from_outside()) note(Hindrance::killed);
    send(final_report(usage, last_deadline));
  }

 private:
  static bool is_readable(int descriptor) {
    pollfd event{descriptor, POLLIN};
    return ::poll(&event, 1, 0) > 0;
  }
  bool is_compiler() const { return job_.order.terms.profile == Profile::compiler; }

  std::uint32_t holds() { return job_.takes_turns ? noticeboard_->holds.load() : 0; }
  bool is_held() { return holds() % 2 != 0; }
  double move_deadline() { return job_.takes_turns ? noticeboard_->move_deadline.load() : no_deadline; }

  int milliseconds_between_looks() const {
    return paused_ || is_compiler() ? 20 * tick_milliseconds : tick_milliseconds;
  }

  void drain() {
    if (cpu_seconds_when_asked_) return answer_.read(answer_.waiting());
    const int waiting = log_.waiting();
    if (waiting == 0) return;
    noticeboard_->log_progress = 2 * log_.total() + 1;
    log_.read(waiting);
    noticeboard_->log_progress = 2 * log_.total();
  }

  void send(Report report) {
    report.printed_bytes = log_.total();
    const std::string_view answer = answer_.take();
    report.answer_bytes = answer.size();
    send_message(control_descriptor, {view_of(report), log_.take(), answer});
  }

  /// See referee/sandbox/protocol/where.hpp. Whatever the job does from here on changes nothing but its answer.
  void ask_where_it_is() {
    noticeboard_->out_of_time = true;
    drain();
    cpu_seconds_when_asked_ = cpu_seconds_at_tick_ = cpu_seconds_of(job_.id);
    // The thread that gets the signal tells its own stack.
    if (::syscall(SYS_tgkill, job_.id, runnable_thread_of(job_.id), where_signal) != 0) ::kill(job_.id, where_signal);

    WallClock grace(10e-3 * tick_milliseconds);
    last_tick_ = monotonic_seconds();
    while (end_of(job_.id) == 0 && grace.seconds() < where_seconds && !answer_.overflowed() && !broken_space_limit()) {
      std::array<pollfd, 3> events{{{job_.log, POLLIN}, {job_.child_events, POLLIN}, {control_descriptor, 0}}};
      ::poll(events.data(), events.size(), tick_milliseconds);
      const auto& [log, child, hang_up] = events;
      if (hang_up.revents != 0) return;
      if (log.revents != 0) drain();
      if (child.revents != 0) take_child_event();
      grace.add(sample());
    }
  }

  void wait_for_event() {
    std::array<pollfd, 5> events{{{job_.log, POLLIN},
                                  {line_, POLLIN},
                                  {broker_ > 0 ? -1 : listener_.get(), POLLIN},
                                  {job_.child_events, POLLIN},
                                  {control_descriptor, POLLIN}}};
    ::poll(events.data(), events.size(), milliseconds_between_looks());
    const auto& [log, line, listener, child, control] = events;
    if (log.revents != 0) drain();
    if (line.revents != 0 && in_setup_) {
      hear_job();
    } else if (line.revents != 0) {
      if ((line.revents & POLLHUP) == 0) start_broker();
      line_ = -1;
    }
    if ((listener.revents & POLLIN) != 0) {
      start_broker();
    } else if (listener.revents != 0) {
      listener_.reset();
    }
    if (child.revents != 0) hear_of_children();
    if (!cause_) cause_ = broken_limit();
    if (!cause_ && control.revents != 0) hear_referee();
  }

  void hear_job() {
    SetupMessage message;
    Passed passed;
    if (receive_message(line_, space_of(message), {}, &passed) < 0) {
      line_ = -1;
      in_setup_ = false;
    } else if (message.kind == SetupMessage::Kind::listener) {
      listener_ = std::move(passed[0]);
    } else if (message.kind == SetupMessage::Kind::short_of_limit) {
      note(message.hindrance);
    } else {
      setup_ = message;
      in_setup_ = false;
    }
  }

  void hear_referee() {
    RequestHeader header;
    const bool referee_lives = receive_message(control_descriptor, space_of(header)) >= 0;
    if (referee_lives && header.request == Request::resume) {
      paused_ = false;
    } else if (referee_lives && header.request == Request::pause) {
      pause();
    } else {
      asked_to_locate_ = referee_lives && header.request == Request::locate_and_stop;
      cause_ = EndCause::stopped;
    }
  }

  void pause() {
    drain();
    const double cpu_seconds = cpu_seconds_of(job_.id);
    if (log_.overflowed() || cpu_seconds - earlier_cpu_seconds_ > job_.limits.cpu_seconds) {
      cause_ = EndCause::stopped;
      return;
    }
    if (log_.total() > 0) noticeboard_->log_progress = 0;
    send({.cpu_seconds = cpu_seconds - earlier_cpu_seconds_, .paused = true});
    earlier_cpu_seconds_ = cpu_seconds;
    clock_.restart();
    paused_ = true;
  }

  /// Whatever a job asks of the broker is untrusted text, so the broker is a process that goes with the job.
  void start_broker() {
    broker_ = ::fork();
    if (broker_ == 0) run_broker(job_, listener_.get());
    if (broker_ > 0) return;
    setup_ = {SetupMessage::Kind::failed};
    cause_ = EndCause::stopped;
  }

  void note(Hindrance hindrance) { hindrance_ = std::max(hindrance_, hindrance); }

  /// How a child has ended, as a `CLD_` code; 0 if it has not.
  static int end_of(pid_t process) {
    siginfo_t child{};
    return process > 0 && ::waitid(P_PID, process, &child, WEXITED | WNOHANG | WNOWAIT) == 0 ? child.si_code : 0;
  }

  void take_child_event() const {
    signalfd_siginfo event{};
    [[maybe_unused]] const ssize_t count = ::read(job_.child_events, &event, sizeof event);
  }

  void hear_of_children() {
    take_child_event();
    if (const int end = end_of(broker_); end != 0 && end != CLD_EXITED) {
      note(Hindrance::broker_killed);
      cause_ = EndCause::stopped;
    }
    if (end_of(job_.id) != 0) cause_ = EndCause::exited;
  }

  /// The filter lets no job send itself a SIGKILL, unless by a timer, which only a program can get, from its broker.
  bool was_killed_from_outside() const {
    const Terms& terms = job_.order.terms;
    const bool may_have_timers = terms.profile == Profile::program && (!terms.notify || broker_ > 0);
    return cause_ == EndCause::exited && WIFSIGNALED(status_) && WTERMSIG(status_) == SIGKILL &&
           job_.order.confined() && !may_have_timers;
  }

  std::optional<EndCause> broken_limit() {
    if (log_.overflowed()) return EndCause::output_limit;
    if (monotonic_seconds() - last_tick_ < tick_milliseconds * 0.9e-3) return std::nullopt;
    advance_clock();
    if (cpu_seconds_at_tick_ - earlier_cpu_seconds_ > job_.limits.cpu_seconds) return EndCause::cpu_limit;
    if (cpu_seconds_at_tick_ > move_deadline()) return EndCause::move_limit;
    if (const std::optional<EndCause> cause = broken_space_limit()) return cause;
    return clock_.seconds() > job_.limits.wall_seconds ? std::optional(EndCause::wall_limit) : std::nullopt;
  }

  std::optional<EndCause> broken_space_limit() const {
    const ProcessStatus status = status_of(job_.id);
    const std::size_t memory_bytes = std::max(status.memory_bytes, is_compiler() ? most_memory_below(job_.id) : 0);
    if (memory_bytes > job_.limits.memory_mib * mebibyte) return EndCause::memory_limit;
    if (status.threads > most_threads) return EndCause::thread_limit;
    return scratch_is_overfull(job_) ? std::optional(EndCause::scratch_limit) : std::nullopt;
  }

  /// What the job has done since the last tick.
  WallClock::Sample sample() {
    const double now = monotonic_seconds();
    const double cpu_seconds = cpu_seconds_of(job_.id);
    Activity job = activity_of(job_.id);
    // A compiler's driver only waits for its children, and where they cannot be seen it gets the benefit of the doubt.
    if (job == Activity::asleep && is_compiler()) job = activity_below(job_.id).value_or(Activity::held);
    if (job != Activity::runnable && broker_ > 0) job = std::max(job, activity_of_thread(broker_));
    return {now - std::exchange(last_tick_, now), cpu_seconds - std::exchange(cpu_seconds_at_tick_, cpu_seconds), job};
  }

  void advance_clock() {
    const std::uint32_t holds_before = holds();
    WallClock::Sample tick = sample();
    // Or a job could stop both clocks by keeping its broker busy.
    const double brokers = broker_ > 0 ? cpu_seconds_of(broker_) : 0;
    tick.cpu_seconds += std::max(0.0, brokers - std::exchange(brokers_cpu_seconds_, brokers));
    if (paused_) return;
    if (tick.job != Activity::runnable) tick.referee = activity_of_thread(job_.caller);
    tick.others_turn = is_held() || holds() != holds_before || noticeboard_->answered;
    clock_.add(tick);
  }

  rusage end_processes() {
    ::kill(-job_.id, SIGKILL);
    ::kill(job_.id, SIGKILL);
    if (broker_ > 0) ::kill(broker_, SIGKILL);
    rusage usage{};
    ::wait4(job_.id, &status_, 0, &usage);
    // An unconfined job's children may have left its group. Each becomes this process's child as its parent dies.
    for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
      if (ended > 0) continue;
      kill_children();
      ::waitpid(-1, nullptr, 0);
    }
    return usage;
  }

  Report final_report(const rusage& usage, double last_deadline) const {
    const auto seconds = [](timeval time) { return static_cast<double>(time.tv_sec) + time.tv_usec / 1e6; };
    const bool signalled = WIFSIGNALED(status_);
    const double cpu_seconds = cpu_seconds_when_asked_.value_or(seconds(usage.ru_utime) + seconds(usage.ru_stime));
    Report report{.cause = *cause_,
                  .code = signalled ? WTERMSIG(status_) : WEXITSTATUS(status_),
                  .cpu_seconds = std::max(0.0, cpu_seconds - earlier_cpu_seconds_),
                  .hindrance = hindrance_,
                  .peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) * 1024,
                  .failed = setup_.kind == SetupMessage::Kind::failed};
    if (report.cause >= EndCause::cpu_limit) return report;

    if (log_.overflowed()) {
      report.cause = EndCause::output_limit;
    } else if (!is_compiler() && report.cpu_seconds > job_.limits.cpu_seconds) {
      report.cause = EndCause::cpu_limit;
    } else if (cpu_seconds > last_deadline) {
      report.cause = EndCause::move_limit;
    } else if (report.peak_bytes > job_.limits.memory_mib * mebibyte) {
      report.cause = EndCause::memory_limit;
    } else if ((signalled && report.code == SIGXFSZ) || scratch_is_overfull(job_)) {
      report.cause = EndCause::scratch_limit;
    } else if (setup_.kind == SetupMessage::Kind::not_started) {
      report.cause = EndCause::not_started;
      report.code = setup_.error;
    } else if (!asked_to_locate_ && (report.cause == EndCause::exited || !signalled || report.code != SIGKILL)) {
      report.cause = signalled ? EndCause::signalled : EndCause::exited;
    }
    return report;
  }

  const RunningJob& job_;
  JobOutput log_;
  /// What it printed once it was asked where it is.
  JobOutput answer_;
  MappedNoticeboard noticeboard_;
  /// -1 once there is no more to hear on it.
  int line_;
  bool in_setup_ = true;
  SetupMessage setup_;
  Descriptor listener_;
  pid_t broker_ = -1;
  std::optional<EndCause> cause_;
  bool asked_to_locate_ = false;
  std::optional<double> cpu_seconds_when_asked_;
  int status_ = 0;
  bool paused_ = false;
  double earlier_cpu_seconds_ = 0;
  double cpu_seconds_at_tick_ = 0;
  double brokers_cpu_seconds_ = 0;
  WallClock clock_{10e-3 * milliseconds_between_looks()};
  Hindrance hindrance_ = Hindrance::none;
  double last_tick_ = monotonic_seconds();
};

void run_watch(const RunningJob* job) { Watch(*job).run(); }

/// Calls `function(job)` on a stack of its own and then unmaps that stack, which wipes all that the call left there.
/// A thread would do the same, but the C library keeps a finished thread's stack for the next one.
void call_on_throwaway_stack(void (*function)(const RunningJob*), const RunningJob* job) {
  constexpr std::size_t size = 512 << 10;
  void* stack = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) ::_exit(1);

  ucontext_t here;
  ucontext_t on_new_stack;
  ::getcontext(&on_new_stack);
  on_new_stack.uc_stack = {.ss_sp = stack, .ss_size = size};
  on_new_stack.uc_link = &here;  // Where to go on when `function` returns.
  ::makecontext(&on_new_stack, reinterpret_cast<void (*)()>(function), 1, job);
  ::swapcontext(&here, &on_new_stack);
  ::munmap(stack, size);
}

}  // namespace

void watch_job(const RunningJob& job) { call_on_throwaway_stack(run_watch, &job); }

}  // namespace arena::host
