#include "referee/agents/stdio/stdio_agent.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "arena/core/errors.hpp"
#include "arena/core/text_protocol.hpp"
#include "referee/agents/attendance.hpp"
#include "referee/agents/python/advice.hpp"
#include "referee/agents/rivals.hpp"
#include "referee/agents/stdio/json_lines.hpp"
#include "referee/agents/stdio/silence.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/sandbox/client/explain.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

constexpr int milliseconds_between_looks = 20;
/// Programs written to be watched often sleep for a second or so between stages.
constexpr double sleep_per_patience = 3;
/// A program whose stdout has closed is most likely exiting, and its exit status is worth this wait.
constexpr double patience_without_stdout = 0.1;
constexpr std::string_view never_answered =
    "for input that will never come: does it flush stdout after each line, and read a reply only where one is due?";

/// Text that is appended at one end and consumed at the other.
class TextQueue {
 public:
  std::string_view text() const { return std::string_view(bytes_).substr(front_); }
  void consume(std::size_t count) { front_ += count; }
  void append(std::string_view more) {
    if (front_ >= bytes_.size() / 2) bytes_.erase(0, std::exchange(front_, 0));
    bytes_ += more;
  }

 private:
  std::string bytes_;
  std::size_t front_ = 0;
};

/// What a program prints on stdout that is no part of its protocol.
class Chatter {
 public:
  void add(std::size_t step, std::string_view text) {
    constexpr std::size_t kept = host::kept_log_bytes;
    if (text.empty()) return;
    if (step != step_) marks_.end_step(std::exchange(step_, step), total_);
    total_ += text.size();
    ends_ += text;
    if (ends_.size() > 2 * kept) ends_.erase(kept, ends_.size() - 2 * kept);
  }

  SteppedLog log() const {
    SteppedLog log = marks_.divide(ends_, total_, step_);
    for (LogEntry& entry : log) entry.text = without_staged_paths(entry.text);
    return log;
  }

 private:
  StepMarks marks_;
  std::string ends_;
  std::size_t total_ = 0;
  std::size_t step_ = 0;
};

class StdioSession final : public AgentSession {
 public:
  StdioSession(Warden& warden, Job job, const Program::Fit& fit, const Limits& limits,
               std::unique_ptr<TextProtocol> protocol)
      : warden_(warden), limits_(limits), protocol_(std::move(protocol)), program_(job.command.front()) {
    if (!protocol_) throw std::logic_error("a program was entered in a game that has no protocol for it");
    Pipe input;
    Pipe output;
    job.limits = limits_;
    job.scratch = scratch_.path();
    if (fit) fit(job);
    warden_.start(job, {.input = input.read_end.get(), .output = output.write_end.get()});
    stdin_ = std::move(input.write_end);
    stdout_ = std::move(output.read_end);
    // A program may print before it has read everything, so neither direction may hold up the other.
    if (fcntl(stdin_.get(), F_SETFL, O_NONBLOCK) != 0) throw_system_error("setting up a program's stdin");
  }

  ~StdioSession() override {
    try {
      if (!ending_) warden_.stop();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a warden that fails has ended its job.
    }
  }

  Reply act(std::string_view observation) override {
    ++step_;
    const TextProtocol::Input input = protocol_->input_for(observation);
    // Only a reply is known to come after all that the program printed before, and before all that it prints next.
    if (input.text.empty()) {
      warden_.continue_as_step(step_);
    } else {
      warden_.begin_step(step_);
    }
    if (stdin_) unsent_.append(input.text);
    last_input_ = last_input_ || input.last;
    try {
      while (!take_action()) {
        if (ending_) return fault();
        wait_for_output();
      }
    } catch (const InputError& error) {
      if (!ending_) ending_ = warden_.stop();
      return illegal(error.problems().front().cause);
    }
    if (std::optional<Ending> too_slow = warden_.end_step()) {
      ending_ = std::move(too_slow);
      return fault();
    }
    return std::string_view(action_);
  }

  void hold() override { warden_.hold(); }

  SessionReport finish() override {
    const bool stopped_now = !ending_;
    if (stopped_now) ending_ = warden_.stop();
    return {.cpu_seconds = ending_->cpu_seconds,
            .log = stepped_log(),
            .late_fault = stopped_now ? late_fault(*ending_, limits_) : std::nullopt,
            .doubt = doubt(stopped_now)};
  }

 private:
  std::optional<Doubt> doubt(bool gave_every_action) const {
    if (ending_->cause == EndCause::stopped && !gave_every_action && ending_->hindrance == Hindrance::held_up) {
      return open_doubt("it fell silent while the machine held it up", *ending_, limits_);
    }
    const bool ended_well =
        gave_every_action ? !ending_->broke_limit() : finished_ && ending_->hindrance != Hindrance::broker_killed;
    return ended_well ? std::nullopt : doubt_about(*ending_, limits_, log());
  }

  bool take_action() {
    std::string_view rest = unread_.text();
    std::string passed_over;
    std::optional<std::string> action = protocol_->take_action(rest, finished_, passed_over);
    unread_.consume(unread_.text().size() - rest.size());
    if (warden_.is_attended()) write_all(STDOUT_FILENO, std::exchange(passed_over, ""));
    chatter_.add(step_, passed_over);
    if (action) action_ = std::move(*action);
    return action.has_value();
  }

  /// Returns once there is more output or an ending. Input goes out only here, so that replies go in batches.
  void wait_for_output() {
    std::optional<Silence> silence;
    while (!ending_) {
      send();
      // An ending is taken only after all that the program printed.
      std::array<pollfd, 2> watched = {{{stdout_ ? stdout_.get() : warden_.ended_descriptor(), POLLIN, 0},
                                        {unsent_.text().empty() ? -1 : stdin_.get(), POLLOUT, 0}}};
      const int ready = poll(watched.data(), watched.size(), milliseconds_between_looks);
      if (ready < 0 && errno != EINTR) throw_system_error("waiting for a program");
      if (ready != 0) silence.reset();
      if (ready == 0) watch(silence ? *silence : silence.emplace(warden_.job_id()));
      if (watched[0].revents == 0) continue;
      if (stdout_) return receive();
      ending_ = warden_.wait();
      finished_ = ending_->succeeded();
    }
  }

  void send() {
    if (!stdin_) return;
    const std::string_view text = unsent_.text();
    const ssize_t sent = text.empty() ? 0 : write(stdin_.get(), text.data(), text.size());
    const bool closed = sent < 0 && errno == EPIPE;
    unsent_.consume(closed ? text.size() : std::max<ssize_t>(sent, 0));
    if (closed || (last_input_ && unsent_.text().empty())) stdin_.reset();
  }

  void receive() {
    std::array<char, 65536> chunk;
    const ssize_t count = read(stdout_.get(), chunk.data(), chunk.size());
    if (count < 0 && errno != EINTR) throw_system_error("reading a program's stdout");
    if (count == 0 || warden_.out_of_time()) return stdout_.reset();
    if (count < 0) return;
    printed_ += count;
    if (printed_ <= limits_.action_mib * mebibyte) return unread_.append({chunk.data(), static_cast<size_t>(count)});
    ending_ = warden_.stop();
    fault_ = {Verdict::output_limit, fmt::format("it printed more than {} MiB on stdout", limits_.action_mib)};
  }

  /// Ends a program that has plainly had its say, or can never have it.
  void watch(Silence& silence) {
    silence.look();
    if (warden_.is_attended()) {
      // Its author may want to look at it in a debugger first.
      if (silence.stuck() && !std::exchange(told_stuck_, true))
        print_note(fmt::format("It is waiting {} Ctrl-C stops it.", never_answered));
      return;
    }
    const std::optional<double> patience = stdout_ ? protocol_->patience() : patience_without_stdout;
    const bool outwaited =
        patience && (silence.cpu_seconds() >= *patience || silence.asleep_seconds() >= *patience * sleep_per_patience);
    if (!outwaited && !silence.stuck()) return;
    ending_ = patience ? warden_.stop() : warden_.locate_and_stop();
    if (ending_->cause != EndCause::stopped && !ending_->succeeded()) return;
    finished_ = patience.has_value();
    if (finished_) {
      ending_->steps.push_back({step_, "referee: the program fell silent, and was taken to have exited\n"});
    } else {
      fault_ = {Verdict::time_limit,
                fmt::format("it was waiting {} {}", at_place(at_step(step_), *ending_), never_answered)};
    }
  }

  Fault illegal(const std::string& cause) const {
    return {Verdict::illegal_action, fmt::format("{}, {}", at_step(step_), cause)};
  }

  Fault fault() const {
    const bool had_its_say = finished_ || (fault_ && fault_->verdict == Verdict::time_limit);
    if (const auto objection = protocol_->objection(); objection && had_its_say) return illegal(*objection);
    if (fault_) return {fault_->verdict, with_log_end(fault_->detail, log())};
    Ending ending = *ending_;
    ending.log = log();
    Fault fault = explain(ending, limits_, step_);
    fault.detail += python_advice(program_, ending.log);
    return fault;
  }

  /// Within a step, stdout comes before stderr.
  SteppedLog stepped_log() const {
    SteppedLog log;
    std::ranges::merge(chatter_.log(), ending_->steps, std::back_inserter(log), {}, &LogEntry::step, &LogEntry::step);
    return log;
  }

  std::string log() const { return text_of(stepped_log()); }

  Warden& warden_;
  const Limits& limits_;
  std::unique_ptr<TextProtocol> protocol_;
  fs::path program_;
  StagedFolder scratch_;
  Descriptor stdin_;
  Descriptor stdout_;
  TextQueue unsent_;
  TextQueue unread_;
  bool last_input_ = false;
  bool told_stuck_ = false;
  std::size_t printed_ = 0;
  std::size_t step_ = 0;
  std::string action_;
  Chatter chatter_;
  std::optional<Ending> ending_;
  /// Whether it ended with nothing wrong, so that what it printed is its whole answer.
  bool finished_ = false;
  /// Why we stopped it, where the ending does not say.
  std::optional<Fault> fault_;
};

class StdioAgent final : public Agent {
 public:
  StdioAgent(const Program& program, AgentInfo info, const Confinement& confinement)
      : info_(std::move(info)),
        json_(program.json),
        fit_(program.fit),
        folder_(program.own.files),
        job_{.profile = Profile::program,
             .confinement = confinement,
             .command = program.command,
             .environment = program.environment,
             .folder = folder_.path(),
             .readable = program.readable,
             .sanitized = program.sanitized} {
    job_.command.front() = folder_.path() / job_.command.front();
    // A machine that cannot confine it is to say so now, and not in each episode.
    [[maybe_unused]] const PreparedJob trial(job_);
  }

  const AgentInfo& info() const override { return info_; }

  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    auto& warden = worker.resource<Warden>("stdio", [] { return std::make_shared<Warden>(); });
    warden.use(stand_in_of(worker));
    Job job = job_;
    job.has_rivals = has_rivals(setup);
    return std::make_unique<StdioSession>(
        warden, std::move(job), fit_, setup.limits,
        json_ ? make_json_lines(*setup.game.json_view(), setup.start) : setup.game.text_protocol());
  }

  void require_intact() const override { folder_.require_intact(); }

 private:
  AgentInfo info_;
  bool json_;
  Program::Fit fit_;
  StagedFolder folder_;
  Job job_;
};

}  // namespace

std::shared_ptr<const Agent> make_stdio_agent(const Program& program, AgentInfo info, const Confinement& confinement) {
  return std::make_shared<StdioAgent>(program, std::move(info), confinement);
}

}  // namespace arena::referee
