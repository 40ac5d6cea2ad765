#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "referee/agents/entry/prepare.hpp"
#include "referee/base/config/config_table.hpp"
#include "referee/cli/command.hpp"
#include "referee/runs/entrants/entrant_list.hpp"
#include "referee/runs/store/run_info.hpp"
#include "referee/runs/tournament/instance_set.hpp"

namespace arena::referee {

/// The flags that several commands share, by name, each with its one help text.
std::vector<Option> shared_options(const std::vector<std::string>& names);
Option format_option(std::vector<std::string> choices);
Option game_option();
/// Those of `arena run`, which are also the keys of a tournament file.
std::vector<Option> run_options();

/// `first`, then `second`.
std::vector<Option> operator+(std::vector<Option> first, const std::vector<Option>& second);

/// A tournament file's keys as arguments: `game` is GAME, `agents` is AGENT, and each flag of `run` has a key of its
/// name. The command line's flags win, and its agents and KEY=VALUE pairs are added. `[server]` is left to the caller.
Arguments with_tournament_file(const ConfigTable& file, const Arguments& command_line);

// Each of these reads the shared flags that it needs, and throws `InputError` at the place of a bad one.

const Game& game_from(const GameRegistry& games, const Arguments& arguments);
Settings settings_from(const Game& game, const Arguments& arguments);
std::optional<double> cpu_limit_from(const Arguments& arguments);
/// 0 for none.
double move_limit_from(const Arguments& arguments);
Conditions conditions_from(const Game& game, const Arguments& arguments);
SetOptions set_options_from(const Arguments& arguments);
/// The `--on` sets, or else `default_set`.
InstanceSet instances_from(const Game& game, const GameRegistry& games, const Arguments& arguments,
                           const std::string& default_set);
/// `agents` with their params and models, once for each combination of their sweeps and the agent seeds.
std::vector<Entry> entries_asked_for(const std::vector<Given>& agents, const Arguments& arguments);
/// For a command that plays one agent.
Settings with_agent_seed(Settings params, const Arguments& arguments);
Recipes recipes_from(const Arguments& arguments);
/// The sandbox flags, with the set, the secret and the run folder out of the agents' reach.
PrepareOptions prepare_options_from(const Arguments& arguments, const InstanceSet& set,
                                    const std::filesystem::path& out);
std::size_t jobs_from(const Arguments& arguments);
PairingPlan plan_from(const Game& game, const Conditions& conditions, const Arguments& arguments);
Shard shard_from(const Arguments& arguments);

}  // namespace arena::referee
