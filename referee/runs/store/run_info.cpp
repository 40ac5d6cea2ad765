#include "referee/runs/store/run_info.hpp"

#include "arena/core/json.hpp"
#include "referee/runs/store/database.hpp"

namespace arena::referee {
namespace {

template <class Read>
auto parsed(std::string_view text, Read read) {
  try {
    return read(Json::parse(text));
  } catch (const Json::exception& error) {
    throw DamagedFile(std::string("the run's settings are damaged: ") + error.what());
  }
}

}  // namespace

std::string to_stored(const Settings& settings) { return dumped(settings); }

Conditions conditions_for(const Game& game, Settings settings, const Limits& limits, bool sandbox, bool reuse_process) {
  const GameInfo& info = game.info();
  return {info.id, std::move(settings), limits, sandbox, reuse_process, info.outside ? info.outside->description : ""};
}

std::string to_stored(const Conditions& conditions) {
  const Limits& limits = conditions.limits;
  // This text is a key in run folders, so it must never change: not even the order of its members.
  Json stored = {{"action_mib", limits.action_mib},
                 {"cpu_seconds", limits.cpu_seconds},
                 {"game", conditions.game},
                 {"memory_mib", limits.memory_mib},
                 {"output_mib", limits.output_mib},
                 {"reuse_process", conditions.reuse_process},
                 {"sandbox", conditions.sandbox},
                 {"settings", conditions.settings},
                 {"wall_seconds", limits.wall_seconds}};
  if (!conditions.rules.empty()) stored["rules"] = conditions.rules;
  if (limits.move_cpu_seconds > 0) stored["move_cpu_seconds"] = limits.move_cpu_seconds;
  return dumped(stored);
}

Settings stored_settings(std::string_view text) {
  return parsed(text, [](const Json& stored) { return stored.get<Settings>(); });
}

Conditions stored_conditions(std::string_view text) {
  return parsed(text, [](const Json& stored) {
    const Limits limits{stored.at("cpu_seconds"), stored.at("wall_seconds"), stored.at("memory_mib"),
                        stored.at("output_mib"),  stored.at("action_mib"),   stored.value("move_cpu_seconds", 0.0)};
    return Conditions{stored.at("game"),
                      stored.at("settings").get<Settings>(),
                      limits,
                      stored.at("sandbox"),
                      stored.at("reuse_process"),
                      stored.value("rules", "")};
  });
}

}  // namespace arena::referee
