#include "referee/runs/games/rules.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "arena/core/match.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/compile.hpp"
#include "referee/agents/build/cxx_runtime.hpp"
#include "referee/agents/python/interpreter.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/sandbox/client/explain.hpp"

namespace arena::referee {
namespace {

constexpr std::chrono::seconds patience(10);
/// An episode lasts as long as its agents and people take, so only each request is timed.
constexpr double a_week = 7 * 24 * 3600;
constexpr Limits rules_limits{.cpu_seconds = a_week, .wall_seconds = a_week, .memory_mib = 4096, .output_mib = 1 << 20};

/// A thread keeps its fork servers, which then share its core. They are known by their command and folder.
std::multimap<std::string, std::unique_ptr<Host>>& idle_hosts() {
  thread_local std::multimap<std::string, std::unique_ptr<Host>> hosts;
  return hosts;
}

/// "FILE:LINE" of the innermost call of a Python traceback.
std::string last_place_in(std::string_view traceback) {
  constexpr std::string_view opening = "  File \"", middle = "\", line ";
  std::string place;
  for (const std::string_view line : split(traceback, "\n")) {
    const std::size_t at = line.find(middle);
    if (!line.starts_with(opening) || at == std::string_view::npos || line[opening.size()] == '/') continue;
    const std::string_view rest = line.substr(at + middle.size());
    place = fmt::format("{}:{}", line.substr(opening.size(), at - opening.size()), rest.substr(0, rest.find(',')));
  }
  return place;
}

Problem problem_at(const GameSource& source, std::string_view place, std::string_view function, std::string cause) {
  const std::size_t colon = place.rfind(':');
  const std::optional<std::int64_t> line = parse_integer(place.substr(colon + 1));
  if (colon == std::string_view::npos || !line) return source.place_of(function, std::move(cause));
  return {source.path_of(std::string(place.substr(0, colon))), static_cast<std::size_t>(*line), std::move(cause)};
}

}  // namespace

Rules::Rules(GameSource source, const RulesOptions& options)
    : source_(std::move(source)),
      options_(options),
      folder_(with_readable_scripts(source_.rules).files),
      job_(source_.is_python() ? prepare_python() : prepare_cpp()) {
  try {
    RulesProcess process(*this);
    const std::vector<RulesLine>& reply = process.ask("describe");
    description_ = reply.empty() ? "" : reply.front().text;
  } catch (const RulesFailure& failure) {
    throw InputError({failure.problem});
  }
  if (source_.is_python()) host_command_.back() = "first";
}

Job Rules::prepare_python() {
  // `sys.path[0]` would be the working folder, which may hold anybody's modules.
  constexpr const char* start =
      "import sys; sys.path[0] = sys.argv[1]; from arena.game._host import main; main(*sys.argv[2:])";
  host_command_ = {Interpreter::find({.enabled = false}).program,
                   "-s",
                   "-u",
                   "-c",
                   start,
                   Installation::current().data() / "python",
                   Warden::library(),
                   folder_.path() / source_.file.filename(),
                   "later"};
  host_environment_ = Interpreter::environment();
  return {.confinement = {.enabled = false}, .environment = host_environment_, .folder = folder_.path()};
}

Job Rules::prepare_cpp() {
  Submission code = source_.rules;
  std::erase_if(code.files,
                [](const ArchivedFile& file) { return file.path.starts_with("data/") && file.path.ends_with(".cpp"); });
  Build build =
      build_submission(code, {.confinement = {.enabled = false}, .sanitize = options_.sanitize, .game = true});
  if (build.kind != Build::Kind::plugin) throw InputError(source_.file, 0, build.content);
  // The last word tells this game's servers from another's.
  host_command_ = {Warden::host_program(), "--serve", folder_.path()};
  if (options_.sanitize) host_environment_ = sanitizer_environment();
  std::ranges::copy(preload_for_plugins(options_.sanitize ? sanitizer_runtime() : std::filesystem::path()),
                    std::back_inserter(host_environment_));
  return {.profile = options_.sanitize ? Profile::program : Profile::plugin,
          .confinement = {.enabled = false},
          .folder = folder_.path(),
          .plugin = folder_.add({".game", std::move(build.content), true}),
          .sanitized = options_.sanitize};
}

RulesFailure Rules::failure(std::string_view function, const std::string& cause) const {
  return {source_.place_of(function, fmt::format("in `{}`: {}", function, cause)), ""};
}

RulesFailure Rules::failure_from(std::string_view words, std::string log) const {
  const std::string_view function = words.substr(0, words.find('\n'));
  const std::string cause = without_staged_paths(words.substr(std::min(words.size(), function.size() + 1)));
  const std::string when = function.empty() ? "" : fmt::format("in `{}`: ", function);
  return {problem_at(source_, last_place_in(cause), function, when + cause), std::move(log)};
}

std::string RulesLine::words() const {
  std::string words(text);
  std::ranges::replace(words, '\r', '\n');
  return words;
}

RulesProcess::RulesProcess(const Rules& rules)
    : rules_(rules), watchdog_(patience, [this] { host_->warden.ask_to_locate_and_stop(); }) {
  auto idle = idle_hosts().extract(join(rules.host_command_, " "));
  host_ = idle ? std::move(idle.mapped()) : std::make_unique<Host>(rules.host_command_, rules.host_environment_);
  host_->start(rules.job_, rules_limits, rules.options_.show_prints ? STDERR_FILENO : -1);
}

RulesProcess::~RulesProcess() {
  watchdog_.dismiss();
  try {
    if (host_->warden.busy()) host_->warden.stop();
    if (!rules_.description_.empty()) idle_hosts().emplace(join(rules_.host_command_, " "), std::move(host_));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a warden that failed is not kept.
  }
}

const std::vector<RulesLine>& RulesProcess::ask(std::string_view request) {
  outgoing_.clear();
  host::append_frame(outgoing_, host::FrameKind::rules, request);
  watchdog_.toggle();
  // If this fails the process has gone, and reading tells why.
  write_all(host_->requests.get(), outgoing_);
  const std::optional<host::FrameHeader> header = host_->reader.header(host_->replies.get());
  if (!header || header->kind != host::FrameKind::action) fail_by(header);
  const std::optional<std::string_view> payload = host_->reader.payload(host_->replies.get(), header->size);
  if (!payload) fail_by(std::nullopt);
  watchdog_.toggle();

  lines_.clear();
  for (std::string_view rest = *payload; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    const std::size_t seat = line.size() < 2 ? most_seats : static_cast<std::size_t>(line[1] - '0');
    if (seat >= most_seats) throw rules_.failure_from("\nits reply does not follow game_abi.h");
    lines_.push_back({line[0], seat, line.substr(2)});
  }
  return lines_;
}

void RulesProcess::fail_by_hanging() {
  const Ending ending = host_->warden.wait();
  const RulesFailure failure(
      problem_at(rules_.source_, ending.place, "", fmt::format("it did not answer within {} s", patience.count())),
      ending.log);
  // A whole run of such episodes takes long, so its author is not left to wait for the end.
  static std::once_flag warned;
  if (!rules_.options_.strict && !rules_.description_.empty()) std::call_once(warned, print_warning, failure.what());
  throw RulesFailure(failure);
}

void RulesProcess::fail_by(const std::optional<host::FrameHeader>& header) {
  if (watchdog_.dismiss()) fail_by_hanging();
  const std::string words(header ? host_->reader.payload(host_->replies.get(), header->size).value_or("") : "");
  const Ending ending = header ? host_->warden.stop() : host_->warden.wait();
  if (header && header->kind == host::FrameKind::failed) throw rules_.failure_from(words, ending.log);
  const std::string cause =
      header ? last_words_of(header->kind, words, no_step) : explain(ending, rules_limits, no_step).detail;
  throw RulesFailure({rules_.source_.file, 0, cause}, ending.log);
}

}  // namespace arena::referee
