// What the sandbox costs, as ratios to bare baselines. The two sides of each ratio take turns, on one core as a
// tournament's worker and its agent are, and the median round is reported, so that other load matters little.
#include <fmt/core.h>
#include <sched.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "arena/builtin_games.hpp"
#include "arena/core/keyed_stream.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/runs/games/open_game.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace {

using namespace arena;
using namespace arena::referee;

/// Does some work, and returns how many units of it.
using Work = std::function<std::size_t()>;

double microseconds_each(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  const std::size_t units = work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / units;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void compare(std::string_view figure, const Work& ours, std::string_view baseline, const Work& bare, int rounds,
             double target) {
  std::vector<double> our_times;
  std::vector<double> bare_times;
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    our_times.push_back(microseconds_each(ours));
    bare_times.push_back(microseconds_each(bare));
    ratios.push_back(our_times.back() / bare_times.back());
  }
  fmt::print("{}: {:.2f} us; {}: {:.2f} us; ratio {:.2f} (target: at most {})\n", figure, median(our_times), baseline,
             median(bare_times), median(ratios), target);
}

std::size_t bare_round_trips(std::size_t count) {
  Pipe there;
  Pipe back;
  std::array<char, 16> bytes{};
  const auto pass = [&](int from, int to) {
    return ::read(from, bytes.data(), 16) > 0 && ::write(to, bytes.data(), 16) > 0;
  };
  const pid_t echo = ::fork();
  if (echo == 0) {
    there.write_end.reset();
    while (pass(there.read_end.get(), back.write_end.get())) {
    }
    ::_exit(0);
  }
  std::size_t done = ::write(there.write_end.get(), bytes.data(), 16) > 0 ? 1 : 0;
  while (done < count && pass(back.read_end.get(), there.write_end.get())) ++done;
  there.write_end.reset();
  ::waitpid(echo, nullptr, 0);
  return done;
}

/// `vfork`, so that the size of this program does not count against the baseline.
std::size_t bare_load(const std::string& loader, const std::string& plugin) {
  const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions)
  if (child == 0) ::_exit(::execl(loader.c_str(), loader.c_str(), plugin.c_str(), nullptr));
  int status = 1;
  if (::waitpid(child, &status, 0) != child || status != 0) throw std::runtime_error("the bare loader failed");
  return 1;
}

class Player {
 public:
  explicit Player(const std::string& agent, const std::string& game = "micromouse")
      : game_(*opened(game)), agent_(prepare_agent(agent, &game_, games_, {})) {}

  Instance instance(std::string_view generator) const {
    KeyedStream random(Digest{});
    return {"instance", game_.generator(generator).value()(random, 0)};
  }

  void play(const Instance& instance, const Settings& params, Verdict expected) {
    const Record record = play_episode(game_, instance, conditions_, {"pacer", params, agent_}, worker_);
    if (record.outcome.verdict != expected) throw std::runtime_error(record.outcome.detail);
  }

  /// Against itself. Returns the number of moves.
  std::size_t play_both_seats(const Instance& instance) {
    const Entrant entrant{"both", {}, agent_};
    std::size_t moves = 0;
    for (const Record& record : play_match(game_, instance, conditions_, std::array{&entrant, &entrant}, worker_)) {
      if (!record.counts() || is_fault(record.outcome.verdict)) throw std::runtime_error(record.outcome.detail);
      moves += record.actions.actions().size();
    }
    return moves;
  }

 private:
  const Game* opened(const std::string& game) const { return &open_game(games_, {game}); }

  GameRegistry games_ = builtin_games();
  const Game& game_;
  Conditions conditions_ = conditions_for(game_, complete_settings(game_, {}), limits_for(game_));
  std::shared_ptr<const Agent> agent_;
  Worker worker_;
};

void keep_to_one_core() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(::sched_getcpu(), &one);
  ::sched_setaffinity(0, sizeof one, &one);
}

}  // namespace

int main() {
  keep_to_one_core();
  const std::filesystem::path here = Installation::current().root / "test-bin";
  const std::string plugin = here / "bench_pacer.so";
  const std::string loader = here / "bench_bare_loader";
  Player player(plugin);
  fmt::print("confinement: {}\n", confinement_summary({}));

  // The step limit of this maze. Starting the episode is included, as forking the echo is in the baseline.
  constexpr std::size_t steps = 8 * 40 * 40;
  const Instance large = player.instance("40x40");
  const Work step = [&] { return player.play(large, {}, Verdict::step_limit), steps; };
  compare(
      "a confined step, with rules and recording", step, "a bare round trip over pipes",
      [] { return bare_round_trips(steps); }, 31, 1.3);

  for (const auto& [language, game, agent, target] :
       {std::tuple("C++", "counting.cpp", "first.cpp", 2.5), {"Python", "game.py", "first.py", 6}}) {
    const std::string folder = BENCH_SOURCES "/counting/";
    Player outsider(folder + agent, folder + game);
    const Instance only = outsider.instance("standard");
    const Work outside_step = [&] { return outsider.play(only, {}, Verdict::step_limit), steps; };
    compare(
        fmt::format("a step of a game from outside and its agent, in {}", language), outside_step,
        "a bare round trip over pipes", [] { return bare_round_trips(steps); }, 15, target);
  }

  const Instance small = player.instance("classic");
  const Work episode = [&] { return player.play(small, {{"quit", "true"}}, Verdict::illegal_action), 1; };
  compare(
      "a fresh confined episode", episode, "a bare fork, exec and dlopen", [&] { return bare_load(loader, plugin); },
      501, 0.8);

  Player python(BENCH_SOURCES "/quitter.py");
  const Work python_episode = [&] { return python.play(small, {}, Verdict::illegal_action), 1; };
  compare(
      "a fresh Python episode", python_episode, "a bare fork, exec and dlopen",
      [&] { return bare_load(loader, plugin); }, 501, 2.5);

  Player rivals(BENCH_SOURCES "/counting/first.py", BENCH_SOURCES "/../../../tournaments/games/connect-four");
  const Instance empty = rivals.instance("empty");
  const Work match = [&] { return rivals.play_both_seats(empty); };
  compare(
      fmt::format("a move of Connect Four in Python, with three fresh processes for each {} moves", match()), match,
      "a bare round trip over pipes", [] { return bare_round_trips(2000); }, 101, 50);
}
