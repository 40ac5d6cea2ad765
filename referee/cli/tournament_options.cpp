#include "referee/cli/tournament_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/results/report/replay_choice.hpp"
#include "referee/runs/entrants/variants.hpp"
#include "referee/runs/games/open_game.hpp"
#include "referee/runs/tournament/entrant.hpp"

namespace arena::referee {
namespace {

constexpr std::int64_t most_jobs = 1024;
constexpr std::int64_t most_shards = 100'000;
constexpr double shortest_limit_seconds = 0.001;
constexpr double longest_limit_seconds = 86'400;

std::vector<Option> all_shared_options() {
  return {
      {.name = "--on",
       .value_name = "SET",
       .help = "A file, folder or archive of instances, or a generator with a count. May be repeated.",
       .repeats = true},
      {.name = "--set",
       .value_name = "KEY=VALUE",
       .help = "Change one of the game's rules. May be repeated.",
       .repeats = true},
      {.name = "--param",
       .value_name = "AGENT.KEY=VALUE",
       .help = "Give one entrant a value in its briefing. May be repeated.",
       .repeats = true},
      {.name = "--sweep",
       .value_name = "AGENT.KEY=V1,V2",
       .help = "Enter the agent once for each value of a param, and of several for each combination.",
       .repeats = true},
      {.name = "--agent-seed",
       .value_name = "N",
       .help = "Change the agents' own random choices, and not the instances. With N1,N2 each enters once for each.",
       .repeats = true},
      {.name = "--model",
       .value_name = "[AGENT=]DIR",
       .help = "A folder that all agents, or this one, may read where it lies, as $ARENA_MODEL. May be repeated.",
       .repeats = true},
      {.name = "--against",
       .value_name = "AGENT",
       .help = "In a game of several seats: who takes the others (default: random). May be repeated.",
       .repeats = true},
      {"--seat", "N", "There, which seat to take on the first instance, from 0."},
      {"--seed", "N", "Which instances the generators make (default 0)."},
      {"--secret-file", "FILE", "Generate hidden instances from this secret, which is made on first use."},
      {"--skip-bad", "", "Go on without instance files that cannot be read."},
      {"--fresh", "", "Play again what is stored for these agents. Leave it out to go on after a stop."},
      {"--jobs", "N", "How many episodes to play at once (default: all cores)."},
      {"--cpu-limit", "SECONDS", "CPU time for one episode (default: the game's)."},
      {"--move-limit", "SECONDS", "CPU time for one move; the first has 1 s more (default: no such limit)."},
      {"--wall-limit", "SECONDS", "Clock time for one episode (default: 3 times the CPU limit, plus 5)."},
      {"--memory-limit", "MIB", "Memory for one episode (default: the game's)."},
      {"--reuse-process", "",
       "Keep an agent's process between episodes. Faster, but only for measuring your own agent."},
      {"--languages", "FILE", "Take the [language] tables of this assignment or tournament file."},
      {"--no-sandbox", "", "Do not confine agents. Only for code that you trust."},
      {"--shard", "I/N", "Play only the Ith of N shares of the instances; 'arena merge' joins them."},
      {"--slurm", "N", "Play on a Slurm cluster, as an array of N tasks."},
      {.name = "--sbatch",
       .value_name = "OPTION",
       .help = "Pass options to sbatch, as in --sbatch=--time=30. May be repeated.",
       .repeats = true},
      {"--no-wait", "", "With --slurm, return once the jobs are submitted."},
  };
}

bool takes_pairs(const Option& option) { return option.value_name.find('=') != std::string::npos; }

std::vector<Given> values_in(const ConfigTable& file, const std::string& key, const Option& option) {
  if (takes_pairs(option)) return file.pairs(key);
  return option.repeats ? file.list(key) : std::vector{file.required(key)};
}

void add_from_file(const ConfigTable& file, const Option& option, Arguments& arguments) {
  const std::string key = option.name.substr(2);
  if (!file.has(key)) return;
  if (option.value_name.empty()) {
    if (file.flag(key)) arguments.add(option.name, file.required(key));
    return;
  }
  for (const Given& value : values_in(file, key, option)) {
    check_choice(option, value);
    arguments.add(option.name, value);
  }
}

}  // namespace

std::vector<Option> shared_options(const std::vector<std::string>& names) {
  const std::vector<Option> all = all_shared_options();
  const auto named = [&](const std::string& name) {
    return all.at(std::ranges::find(all, name, &Option::name) - all.begin());
  };
  return mapped(names, named);
}

Option format_option(std::vector<std::string> choices) {
  const std::string help = fmt::format("How to print the result (default {}).", choices.front());
  return {.name = "--format", .value_name = "FORMAT", .help = help, .choices = std::move(choices)};
}

Option game_option() {
  return {
      .name = "GAME", .help = "One of the games that 'arena --help' lists, or the path of your own.", .required = true};
}

std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Option> run_options() {
  const std::vector<Option> own = {
      {.name = "GAME",
       .help = "A game, the path of your own, or a TOML file whose keys are 'game', 'agents' and these flags.",
       .required = true},
      {.name = "AGENT",
       .help = "[NAME=] a bundled agent, a plugin, a source file, folder or archive, grpc://HOST:PORT, stdio:PROGRAM "
               "or json:PROGRAM "
               "(default: the game's bundled agents).",
       .repeats = true},
      {"--out", "DIR", "The run folder (default runs/GAME). Running again plays only what is missing or changed."},
      {"--title", "TEXT", "A heading for the leaderboard."},
      {.name = "--pairing",
       .value_name = "SCHEME",
       .help = "Who meets whom in a game of several seats (default round-robin).",
       .choices = {scheme_names.begin(), scheme_names.end()}},
      {"--hosts", "N", "In a gauntlet: how many of the first entrants meet all the others (default 1)."},
      {"--rounds", "N", "In a Swiss: how many rounds (default: 2 more than a knockout would need)."},
      {.name = "--replays", .value_name = "WHICH", .help = std::string(replay_choice_help), .repeats = true},
      format_option({"table", "json", "csv", "md"})};
  return own + shared_options({"--on",         "--set",        "--param",        "--sweep",
                               "--agent-seed", "--model",      "--seed",         "--secret-file",
                               "--skip-bad",   "--fresh",      "--jobs",         "--cpu-limit",
                               "--move-limit", "--wall-limit", "--memory-limit", "--reuse-process",
                               "--languages",  "--no-sandbox", "--shard",        "--slurm",
                               "--sbatch",     "--no-wait"});
}

Arguments with_tournament_file(const ConfigTable& file, const Arguments& command_line) {
  const std::vector<Option> options = run_options();
  if (file.has("part")) file.fail("part", "this is an assignment, not a tournament; use 'arena grade'");
  Arguments arguments;
  ProblemList problems;
  std::vector<std::string> keys = {"game", "agents", "server", "language", "accept"};
  for (const Option& option : options) {
    if (option.name.starts_with("--")) keys.push_back(option.name.substr(2));
  }
  problems.attempt([&] { file.allow_only(keys); });
  problems.attempt([&] { arguments.add("GAME", file.required("game")); });
  problems.attempt([&] {
    for (const Given& agent : file.pairs("agents")) arguments.add("AGENT", agent);
  });
  if (file.has("language")) arguments.add("--languages", {file.required("game").file});
  for (const Option& option : options) {
    if (option.name == "GAME") continue;
    const bool overridden = command_line.has(option.name) && !takes_pairs(option);
    if (option.name.starts_with("--") && !overridden) problems.attempt([&] { add_from_file(file, option, arguments); });
    for (const Given& value : command_line.given(option.name)) arguments.add(option.name, value);
  }
  problems.throw_if_any();
  return arguments;
}

const Game& game_from(const GameRegistry& games, const Arguments& arguments) {
  return open_game(games, arguments.given("GAME").at(0));
}

Settings settings_from(const Game& game, const Arguments& arguments) {
  ProblemList problems;
  for (const Given& pair : arguments.given("--set")) {
    problems.attempt([&] { pair.blamed([&] { complete_settings(game, {key_and_value(pair, "--set")}); }); });
  }
  try {
    return complete_settings(game, arguments.pairs("--set"));
  } catch (const InputError&) {
    // A value may be right only together with another, so each is blamed alone only if the whole is wrong.
    problems.throw_if_any();
    throw;
  }
}

std::optional<double> cpu_limit_from(const Arguments& arguments) {
  return arguments.real("--cpu-limit", shortest_limit_seconds, longest_limit_seconds);
}

double move_limit_from(const Arguments& arguments) {
  return arguments.real("--move-limit", shortest_limit_seconds, longest_limit_seconds).value_or(0);
}

Conditions conditions_from(const Game& game, const Arguments& arguments) {
  Limits limits = limits_for(game, cpu_limit_from(arguments), arguments.integer("--memory-limit", 1, 1 << 20),
                             arguments.real("--wall-limit", 0.01, 4 * longest_limit_seconds));
  limits.move_cpu_seconds = move_limit_from(arguments);
  return conditions_for(game, settings_from(game, arguments), limits, !arguments.has("--no-sandbox"),
                        arguments.has("--reuse-process"));
}

SetOptions set_options_from(const Arguments& arguments) {
  SetOptions options;
  options.seed = arguments.integer("--seed", 0, INT64_MAX).value_or(0);
  if (const auto file = arguments.path("--secret-file")) options.secret = Secret::load_or_create(*file);
  options.skip_bad = arguments.has("--skip-bad");
  return options;
}

InstanceSet instances_from(const Game& game, const GameRegistry& games, const Arguments& arguments,
                           const std::string& default_set) {
  return {game, games, arguments.has("--on") ? arguments.given("--on") : std::vector(1, Given{default_set}),
          set_options_from(arguments)};
}

std::vector<Entry> entries_asked_for(const std::vector<Given>& agents, const Arguments& arguments) {
  std::vector<Entry> entries = entries_from(agents, arguments.given("--param"));
  hand_out_models(arguments.given("--model"), entries);
  return variants_of(entries, arguments.given("--sweep"), arguments.given("--agent-seed"));
}

Settings with_agent_seed(Settings params, const Arguments& arguments) {
  if (const auto seed = arguments.integer("--agent-seed", 0, INT64_MAX)) params[agent_seed_key] = std::to_string(*seed);
  return params;
}

Recipes recipes_from(const Arguments& arguments) {
  const auto file = arguments.path("--languages");
  if (!file) return {};
  Recipes recipes = read_recipes(ConfigTable::load(*file));
  if (recipes.empty()) throw InputError(*file, 0, "it has no [language.NAME] table");
  return recipes;
}

PrepareOptions prepare_options_from(const Arguments& arguments, const InstanceSet& set,
                                    const std::filesystem::path& out) {
  PrepareOptions options;
  options.sandbox = !arguments.has("--no-sandbox");
  options.reuse_process = arguments.has("--reuse-process");
  options.fresh = arguments.has("--fresh");
  options.recipes = recipes_from(arguments);
  options.private_paths = set.paths();
  options.private_paths.push_back(out);
  if (const auto secret = arguments.path("--secret-file")) options.private_paths.push_back(*secret);
  return options;
}

std::size_t jobs_from(const Arguments& arguments) {
  return arguments.integer("--jobs", 1, most_jobs).value_or(core_count());
}

PairingPlan plan_from(const Game& game, const Conditions& conditions, const Arguments& arguments) {
  constexpr std::int64_t most_hosts = 100'000, most_rounds = 1000;
  const auto* const named =
      std::ranges::find(scheme_names, arguments.text("--pairing", std::string(scheme_names.front())));
  const PairingPlan plan{static_cast<Scheme>(named - scheme_names.begin()), game.seats(conditions.settings),
                         static_cast<std::size_t>(arguments.integer("--hosts", 1, most_hosts).value_or(1)),
                         static_cast<std::size_t>(arguments.integer("--rounds", 1, most_rounds).value_or(0))};
  const auto refuse = [&](const char* flag, bool fits, const std::string& cause) {
    if (!fits && arguments.has(flag)) arguments.given(flag).back().fail(cause);
  };
  refuse("--pairing", plan.seats > 1, game.info().id + " has one seat, so there is nobody to pair");
  refuse("--hosts", plan.scheme == Scheme::gauntlet, "--hosts goes with --pairing gauntlet");
  refuse("--rounds", plan.scheme == Scheme::swiss, "--rounds goes with --pairing swiss");
  return plan;
}

Shard shard_from(const Arguments& arguments) {
  if (!arguments.has("--shard")) return {};
  const Given given = arguments.given("--shard").back();
  const std::size_t slash = given.text.find('/');
  const std::int64_t index = parse_integer(given.text.substr(0, slash)).value_or(0);
  const std::int64_t count = slash == std::string::npos ? 0 : parse_integer(given.text.substr(slash + 1)).value_or(0);
  if (index < 1 || index > count || count > most_shards) {
    given.fail(
        fmt::format("a shard is I/N, with I from 1 to N and N at most {}, not '{}'", most_shards, excerpt(given.text)));
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

}  // namespace arena::referee
