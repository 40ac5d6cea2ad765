#include "referee/runs/store/run_info.hpp"

#include <nlohmann/json.hpp>

#include "arena/core/errors.hpp"

namespace arena::referee {
namespace {

using nlohmann::json;

std::string dumped(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

template <class Read>
auto parsed(std::string_view text, Read read) {
  try {
    return read(json::parse(text));
  } catch (const json::exception& error) {
    throw InputError(std::string("the run's settings are damaged: ") + error.what());
  }
}

}  // namespace

std::string to_stored(const Settings& settings) { return dumped(settings); }

std::string to_stored(const Conditions& conditions) {
  const Limits& limits = conditions.limits;
  return dumped({{"game", conditions.game},
                 {"settings", conditions.settings},
                 {"cpu_seconds", limits.cpu_seconds},
                 {"wall_seconds", limits.wall_seconds},
                 {"memory_mib", limits.memory_mib},
                 {"output_mib", limits.output_mib},
                 {"action_mib", limits.action_mib},
                 {"sandbox", conditions.sandbox},
                 {"reuse_process", conditions.reuse_process}});
}

Settings stored_settings(std::string_view text) {
  return parsed(text, [](const json& stored) { return stored.get<Settings>(); });
}

Conditions stored_conditions(std::string_view text) {
  return parsed(text, [](const json& stored) {
    const Limits limits{stored.at("cpu_seconds"), stored.at("wall_seconds"), stored.at("memory_mib"),
                        stored.at("output_mib"), stored.at("action_mib")};
    return Conditions{stored.at("game"), stored.at("settings").get<Settings>(), limits, stored.at("sandbox"),
                      stored.at("reuse_process")};
  });
}

}  // namespace arena::referee
