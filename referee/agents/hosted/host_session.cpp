#include "referee/agents/hosted/host_session.hpp"

#include <fmt/core.h>

#include <cstring>

#include "arena/core/text.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/call_names.hpp"
#include "referee/sandbox/client/explain.hpp"

namespace arena::referee {
namespace {

using host::FrameHeader;
using host::FrameKind;

constexpr std::size_t most_message_bytes = 2000;

/// The start of a frame's payload, with no temporary paths.
std::string read_message(Host& host, const FrameHeader& header) {
  const std::size_t size = std::min<std::size_t>(header.size, most_message_bytes);
  return without_staged_paths(host.reader.payload(host.replies.get(), size).value_or(""));
}

bool is_last_word(FrameKind kind) { return kind > FrameKind::description && kind <= FrameKind::denied; }

class HostSession final : public AgentSession {
 public:
  HostSession(Host& host, const EpisodeSetup& setup, bool reuse)
      : host_(host), setup_(setup), reuse_(reuse), action_bytes_left_(setup.limits.action_mib * mebibyte) {
    host::append_frame(outgoing_, FrameKind::game, setup.game.info().protocol());
    host::append_frame(outgoing_, FrameKind::start, setup.start);
  }

  ~HostSession() override {
    try {
      if (!ending_ && host_.warden.busy()) host_.warden.stop();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a warden that failed has no job left.
    }
  }

  Reply act(std::string_view observation) override {
    host_.warden.begin_step(++step_);
    host::append_frame(outgoing_, FrameKind::observation, observation);
    // If this fails the process has gone, and reading tells why.
    write_all(host_.requests.get(), outgoing_);
    outgoing_.clear();

    const std::optional<FrameHeader> header = host_.reader.header(host_.replies.get());
    if (!header || host_.warden.out_of_time()) return fault_of_silence();
    if (header->kind != FrameKind::action) return fault_of_frame(*header);
    if (header->size > action_bytes_left_) {
      return stopped_with(Verdict::output_limit, fmt::format("its actions came to more than {} MiB {}",
                                                             setup_.limits.action_mib, at_step(step_)));
    }
    action_bytes_left_ -= header->size;
    const std::optional<std::string_view> action = host_.reader.payload(host_.replies.get(), header->size);
    if (!action || host_.warden.out_of_time()) return fault_of_silence();
    ending_ = host_.warden.end_step();
    if (ending_) return explain(*ending_, setup_.limits, step_);
    return *action;
  }

  void hold() override { host_.warden.hold(); }

  SessionReport finish() override {
    if (ending_)
      return {.cpu_seconds = ending_->cpu_seconds,
              .log = ending_->steps,
              .doubt = doubt_about(*ending_, setup_.limits, last_words_)};
    ending_ = reuse_ ? host_.warden.pause() : host_.warden.stop();
    return {ending_->cpu_seconds, ending_->steps, late_fault(*ending_, setup_.limits),
            ending_->broke_limit() ? doubt_about(*ending_, setup_.limits) : std::nullopt};
  }

 private:
  Fault fault_of_silence() {
    ending_ = host_.warden.wait();
    return explain(*ending_, setup_.limits, step_);
  }

  Fault stopped_with(Verdict verdict, const std::string& detail) {
    ending_ = host_.warden.stop();
    if (ending_->broke_limit()) return explain(*ending_, setup_.limits, step_);
    return {verdict, with_log_end(detail, ending_->log)};
  }

  Fault fault_of_frame(const FrameHeader& header) {
    const std::string message = is_last_word(header.kind) ? read_message(host_, header) : "";
    last_words_ = header.kind == FrameKind::out_of_memory ? std::strerror(ENOMEM) : message;
    switch (header.kind) {
      case FrameKind::not_loaded:
        return stopped_with(Verdict::build_error, message);
      case FrameKind::other_game:
        return stopped_with(Verdict::build_error, other_game_error(message, setup_.game.info().id));
      case FrameKind::out_of_memory:
        ending_ = host_.warden.stop();
        return explain({.cause = EndCause::memory_limit, .log = ending_->log}, setup_.limits, step_);
      default:
        return stopped_with(Verdict::crashed, last_words_of(header.kind, message, step_));
    }
  }

  Host& host_;
  EpisodeSetup setup_;
  bool reuse_;
  std::size_t action_bytes_left_;
  std::size_t step_ = 0;
  std::string outgoing_;
  std::string last_words_;
  std::optional<Ending> ending_;
};

}  // namespace

std::string last_words_of(FrameKind kind, const std::string& message, std::size_t step) {
  const std::string when = at_step(step);
  int call = 0;
  switch (kind) {
    case FrameKind::failed:
      return fmt::format("it failed {}: {}", when, message);
    case FrameKind::terminated:
      if (message.empty())
        return fmt::format("it was ended {} by std::terminate, as when a thread is not joined", when);
      return fmt::format("it threw an exception {} that nothing caught: {}", when, message);
    case FrameKind::stack_overflow:
      return fmt::format(
          "it crashed {} with a stack overflow (SIGSEGV): its recursion is too deep, or a local array too large, for "
          "a stack of 8 MiB",
          when);
    case FrameKind::null_pointer:
      return fmt::format("it crashed {} with a segmentation fault (SIGSEGV): it used a null pointer or an empty vector",
                         when);
    case FrameKind::denied:
      std::memcpy(&call, message.data(), std::min(message.size(), sizeof call));
      return fmt::format("it was stopped {}: the sandbox denied {}", when, describe_call(call));
    case FrameKind::not_loaded:
      return message;
    default:
      return fmt::format("it wrote something that is no action to the referee's pipe {}", when);
  }
}

void Host::start(const PreparedJob& job, const Limits& limits, int output) {
  Pipe to_job;
  Pipe from_job;
  warden.start(job, limits, {.output = output, .third = to_job.read_end.get(), .fourth = from_job.write_end.get()});
  requests = std::move(to_job.write_end);
  replies = std::move(from_job.read_end);
  reader = {};
}

std::unique_ptr<AgentSession> begin_host_session(Host& host, const EpisodeSetup& setup, bool reuse) {
  return std::make_unique<HostSession>(host, setup, reuse);
}

LoadResult describe_agent(Host& host, const Limits& limits) {
  std::string request;
  host::append_frame(request, FrameKind::describe, "");
  write_all(host.requests.get(), request);
  LoadResult description;
  std::optional<FrameHeader> header = host.reader.header(host.replies.get());
  if (host.warden.out_of_time()) header.reset();
  if (header) {
    if (header->kind == FrameKind::description) description.game = printable_line(read_message(host, *header));
    if (header->kind == FrameKind::not_loaded) description.load_error = printable(read_message(host, *header));
  }
  const Ending ending = header ? host.warden.stop() : host.warden.wait();
  if (!header || description.load_error)
    description.doubt = doubt_about(ending, limits, description.load_error.value_or(""));
  return description;
}

}  // namespace arena::referee
