#include "arena/core/settings.hpp"

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/game.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"

namespace arena {

Settings complete_settings(const Game& game, const Settings& given) {
  const GameInfo& info = game.info();
  Settings settings;
  for (const SettingSpec& spec : info.settings) settings[spec.key] = spec.default_value;
  const std::vector<std::string> keys = mapped(info.settings, &SettingSpec::key);
  for (const auto& [key, value] : given) {
    const auto spec = std::ranges::find(info.settings, key, &SettingSpec::key);
    if (spec == info.settings.end()) throw InputError(not_found(info.id + " setting", key, keys));
    if (!spec->choices.empty() && std::ranges::count(spec->choices, value) == 0) {
      throw InputError(not_found(key + " value", value, spec->choices));
    }
    settings[key] = value;
  }
  game.check_settings(settings);
  return settings;
}

}  // namespace arena
