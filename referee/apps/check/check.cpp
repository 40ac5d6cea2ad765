#include "referee/apps/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "arena/core/text_protocol.hpp"
#include "referee/agents/build/compile.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/apps/check/finding.hpp"
#include "referee/apps/check/sanitizer_report.hpp"
#include "referee/runs/tournament/instance_set.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "referee/sandbox/client/explain.hpp"

namespace arena::referee {
namespace {

using Kind = Finding::Kind;
using Clock = std::chrono::system_clock;

constexpr std::size_t default_instances = 5;
constexpr std::size_t most_instances = 200;

/// A beginner's agent may well run out of steps, and still be sound.
bool fails_check(Verdict verdict) { return is_fault(verdict) && verdict != Verdict::step_limit; }

bool fail(std::string text) {
  print_finding({Kind::problem, std::move(text)});
  return false;
}

std::string summary_of(const Instance& instance, const Record& record) {
  const Outcome& outcome = record.outcome;
  const std::string head = fmt::format("{}: {}, score {:.4g}, {:.3f} s of CPU", instance.name, name_of(outcome.verdict),
                                       outcome.score, record.cpu_seconds);
  return outcome.detail.empty() ? head : head + "\n" + outcome.detail;
}

/// An agent, and a game to try it on.
class Trial {
 public:
  Trial(const CheckRequest& request, const GameRegistry& games, const Game& game, std::shared_ptr<const Agent> agent)
      : game_(game),
        conditions_{game.info().id, complete_settings(game, request.settings),
                    limits_for(game, request.cpu_seconds, request.memory_mib), request.sandbox},
        entrant_{"agent", request.params, std::move(agent)} {
    std::vector<Given> sets = mapped(request.sets, [](const std::string& set) { return Given{set}; });
    const std::size_t wanted = sets.empty() ? default_instances : most_instances;
    if (sets.empty()) sets.push_back({game.info().default_set});
    const InstanceSet set(game, games, sets, {});
    for (std::size_t position = 0; position < set.size() && instances_.size() < wanted; ++position) {
      Instance instance = set.at(position);
      if (!game.skip_reason(instance, conditions_.settings)) instances_.push_back(std::move(instance));
    }
    if (instances_.empty()) throw InputError("none of those instances can be played");
  }

  const Game& game() const { return game_; }
  const std::vector<Instance>& instances() const { return instances_; }

  /// Each episode has a warden of its own, and so other addresses, as it would in another run.
  Record play(const Instance& instance) const {
    Worker worker;
    Record record = play_episode(game_, instance, conditions_, entrant_, worker);
    if (!record.counts()) throw std::runtime_error(record.outcome.detail);
    return record;
  }

  /// The same with an agent that has sanitizers, which need more of everything.
  Trial with_sanitized(std::shared_ptr<const Agent> agent) const {
    Trial trial = *this;
    trial.entrant_.agent = std::move(agent);
    Limits& limits = trial.conditions_.limits;
    limits = limits_for(game_, 20 * limits.cpu_seconds, 3 * limits.memory_mib + 512);
    return trial;
  }

 private:
  const Game& game_;
  Conditions conditions_;
  Entrant entrant_;
  std::vector<Instance> instances_;
};

class Check {
 public:
  Check(const CheckRequest& request, const GameRegistry& games) : request_(request), games_(games) {
    std::error_code unreachable;
    // As a submission, a file that is no agent fails the check and is not mere bad input.
    options_ = {.sandbox = request.sandbox,
                .submission = std::filesystem::exists(request.agent, unreachable),
                .private_paths = {request.sets.begin(), request.sets.end()}};
  }

  bool run() {
    const Game* game = request_.game.empty() ? nullptr : &games_.get(request_.game);
    const std::shared_ptr<const Agent> agent = prepare_agent(request_.agent, game, games_, options_);
    const AgentInfo& info = agent->info();
    if (info.build_error) return fail(request_.agent + ": " + *info.build_error);
    if (game == nullptr && !info.game.empty()) game = games_.find(info.game);
    if (game == nullptr && !info.game.empty()) {
      return fail(fmt::format("it plays '{}', which is none of {}", info.game, join(games_.ids(), ", ")));
    }
    const Trial trial(request_, games_, game != nullptr ? *game : guess_game(agent), agent);
    if (game != nullptr)
      print_finding({Kind::ok, fmt::format("{} is an agent for {}", request_.agent, game->info().id)});
    return plays_without_faults(trial) && plays_alike_again(trial);
  }

 private:
  /// A program does not name its game, so it is tried on each that has a text protocol. An agent that dies before it
  /// can name its game does so in any.
  const Game& guess_game(const std::shared_ptr<const Agent>& agent) const {
    if (agent->info().kind != AgentKind::stdio) return *games_.all().front();
    const Game* best = nullptr;
    std::pair<bool, std::size_t> best_showing;
    for (const auto& game : games_.all()) {
      if (!game->text_protocol()) continue;
      const Trial trial({.cpu_seconds = 1, .sandbox = request_.sandbox}, games_, *game, agent);
      const Record record = trial.play(trial.instances().front());
      const std::pair showing(record.outcome.score > 0 && !fails_check(record.outcome.verdict),
                              record.actions.actions().size());
      if (best == nullptr || showing > best_showing) std::tie(best, best_showing) = std::pair(game.get(), showing);
    }
    if (best == nullptr) throw InputError("no game here has a text protocol for a program to speak");
    print_finding({Kind::note, fmt::format("{} is a program, taken to play {}; --game says otherwise", request_.agent,
                                           best->info().id)});
    return *best;
  }

  bool plays_without_faults(const Trial& trial) {
    for (const Instance& instance : trial.instances()) {
      const Record& record = records_.emplace_back(trial.play(instance));
      const Verdict verdict = record.outcome.verdict;
      if (!fails_check(verdict)) {
        print_finding({verdict == Verdict::solved ? Kind::ok : Kind::note, summary_of(instance, record)});
        continue;
      }
      // The other faults come with the end of the log.
      fail(with_log_end(summary_of(instance, record), verdict == Verdict::illegal_action ? record.log : ""));
      if (verdict == Verdict::crashed) trace_crash(trial, instance);
      return false;
    }
    return true;
  }

  void trace_crash(const Trial& trial, const Instance& instance) const {
    const Submission submission =
        options_.submission ? read_submission(request_.agent, options_.private_paths) : Submission();
    if (compiled_sources(submission).empty()) {
      if (submission.paths_ending({".so"}).empty()) return;
      return print_finding({Kind::note, "check its source instead, to be shown the file and line"});
    }
    PrepareOptions options = options_;
    options.sanitize = true;
    const Trial sanitized = trial.with_sanitized(prepare_agent(request_.agent, &trial.game(), games_, options));
    const Record record = sanitized.play(instance);
    if (const std::optional<CrashSite> site = find_crash_site(record.log, with_code_decoded(submission))) {
      fail(fmt::format("{}:{}: {}\n{:>5} | {}", site->file, site->line, site->cause, site->line,
                       excerpt(site->code, 160)));
    } else if (record.outcome.verdict != Verdict::crashed) {
      print_finding({Kind::note, "played again with sanitizers, it did not crash: " + summary_of(instance, record)});
    }
  }

  bool plays_alike_again(const Trial& trial) const {
    // Or a generator seeded with time(0) would pass. That clock lags this one by a few milliseconds.
    std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(Clock::now()) +
                                  std::chrono::milliseconds(20));
    for (std::size_t index = 0; index < records_.size(); ++index) {
      const Instance& instance = trial.instances()[index];
      const std::vector<std::string> first = records_[index].actions.actions();
      const std::vector<std::string> second = trial.play(instance).actions.actions();
      if (first == second) continue;
      const std::size_t step = std::ranges::mismatch(first, second).in1 - first.begin();
      const auto shown = [&](const std::vector<std::string>& actions) {
        return step < actions.size() ? excerpt(trial.game().action_json(actions[step]), 100) : "no action";
      };
      return fail(fmt::format(
          "it is not deterministic: on {} it played differently the second time, at step {}\n"
          "  first:  {}\n  second: {}\n"
          "Seed random choices from the briefing's seed, not from the clock or std::random_device. Look also for\n"
          "variables that are never set, containers ordered by address, and races between threads.",
          instance.name, step + 1, shown(first), shown(second)));
    }
    print_finding({Kind::ok, "it plays the same way a second time"});
    return true;
  }

  const CheckRequest& request_;
  const GameRegistry& games_;
  PrepareOptions options_;
  std::vector<Record> records_;
};

}  // namespace

bool check_agent(const CheckRequest& request, const GameRegistry& games) { return Check(request, games).run(); }

}  // namespace arena::referee
