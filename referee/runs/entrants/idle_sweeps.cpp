#include "referee/runs/entrants/idle_sweeps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

/// By name, a hash of all that each entrant did, in whatever order. One that never acted has none.
std::map<std::string, std::size_t> hashes_of_play(const Store& store) {
  std::map<std::string, std::size_t> hashes;
  const std::vector<StoredEntrant> entrants = store.recorded_entrants();
  store.scan(entrants, Depth::everything, [&](const Slot& slot, std::size_t entrant, const Record& record) {
    const std::string& actions = record.actions.stored();
    if (!actions.empty()) hashes[entrants[entrant].name] += std::hash<std::string>()(slot.name + actions);
  });
  return hashes;
}

bool is_swept(const std::string& key, const std::vector<const Entry*>& variants) {
  return std::ranges::any_of(
      variants, [&](const Entry* variant) { return variant->params.at(key) != variants.front()->params.at(key); });
}

/// Whether all those of one agent's variants that differ only in `key` played alike.
bool is_idle(const std::string& key, const std::vector<const Entry*>& variants,
             const std::map<std::string, std::size_t>& hashes) {
  std::map<Settings, std::size_t> by_other_params;
  for (const Entry* variant : variants) {
    const auto hash = hashes.find(variant->name);
    if (hash == hashes.end()) return false;
    Settings others = variant->params;
    others.erase(key);
    if (by_other_params.emplace(std::move(others), hash->second).first->second != hash->second) return false;
  }
  return true;
}

}  // namespace

void warn_of_idle_sweeps(const std::vector<Entry>& variants, const Store& store) {
  std::map<std::size_t, std::vector<const Entry*>> by_agent;
  for (const Entry& variant : variants) by_agent[variant.place].push_back(&variant);
  // They take every action log to make, so they wait for a key that is swept.
  std::optional<std::map<std::string, std::size_t>> hashes;
  for (const auto& [place, own] : by_agent) {
    for (const auto& [key, value] : without_agent_seed(own.front()->params)) {
      if (!is_swept(key, own)) continue;
      if (!hashes) hashes = hashes_of_play(store);
      if (!is_idle(key, own, *hashes)) continue;
      print_warning(fmt::format("{} played identically with every value of '{}'; does it read a param of that name?",
                                own.front()->agent.text, key));
    }
  }
}

}  // namespace arena::referee
