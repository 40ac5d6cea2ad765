#pragma once

#include <vector>

#include "referee/agents/prepare.hpp"
#include "referee/config/arguments.hpp"
#include "referee/tournament/entrant.hpp"
#include "referee/tournament/instance_set.hpp"

namespace arena::referee {

/// An entrant as the user asked for it, before anything is built.
struct Entry {
  std::string name;
  /// The AGENT, without `NAME=`.
  Given agent;
  Settings params;
};

/// Names each `[NAME=]AGENT` and hands out the `--param` values. Throws `InputError` if two names clash.
std::vector<Entry> entries_from(const std::vector<Given>& agents, const std::vector<Given>& params);

/// The sandbox flags, with the set, the secret and the run folder out of the agents' reach.
PrepareOptions prepare_options_from(const Arguments& arguments, const InstanceSet& set,
                                    const std::filesystem::path& out);

/// Builds them in parallel. Throws one `InputError` for all that cannot be entrants.
std::vector<Entrant> prepare_entrants(const std::vector<Entry>& entries, const Game& game, const GameRegistry& games,
                                      const PrepareOptions& options, std::size_t jobs);

}  // namespace arena::referee
