#pragma once

#include <optional>
#include <vector>

#include "referee/agents/entry/prepare.hpp"
#include "referee/base/config/arguments.hpp"
#include "referee/runs/tournament/entrant.hpp"
#include "referee/runs/tournament/instance_set.hpp"

namespace arena::referee {

inline constexpr std::size_t longest_name = 200;

/// An entrant as the user asked for it, before anything is built.
struct Entry {
  std::string name;
  /// The AGENT, without `NAME=`.
  Given agent;
  Settings params;
  /// A folder for it to read, in place of the one that all may have.
  std::optional<Given> model;
  /// Among the agents as they were named. All the variants of one share it.
  std::size_t place = 0;
};

/// Names each `[NAME=]AGENT` and hands out the `--param` values. Throws `InputError` if two names clash.
std::vector<Entry> entries_from(const std::vector<Given>& agents, const std::vector<Given>& params);

/// The last of `models` that is only a DIR, and no AGENT=DIR.
std::optional<Given> model_for_all(const std::vector<Given>& models);
/// Gives each entry its own among `models`, or else the one for all.
void hand_out_models(const std::vector<Given>& models, std::vector<Entry>& entries);

struct AddressedParam {
  /// An index into the entries.
  std::size_t entry = 0;
  std::string key;
  std::string value;
};

/// Reads AGENT.KEY=VALUE. Throws an `InputError` that calls it a `noun`, which has this `form`.
AddressedParam addressed_param(const Given& param, const std::vector<Entry>& entries, const std::string& noun,
                               std::string_view form);

/// Builds each agent once, in parallel. Throws one `InputError` for all that cannot be entrants.
std::vector<Entrant> prepare_entrants(const std::vector<Entry>& entries, const Game& game, const GameRegistry& games,
                                      const PrepareOptions& options, std::size_t jobs);

}  // namespace arena::referee
