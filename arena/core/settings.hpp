#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace arena {

/// A game's `--set` values, or an entrant's `--param` values.
using Settings = std::map<std::string, std::string, std::less<>>;

struct SettingSpec {
  std::string key;
  /// Empty where the instance decides.
  std::string default_value;
  /// The allowed values; empty where the game checks the value itself.
  std::vector<std::string> choices;
  std::string help;
};

class Game;

/// `given` with every default filled in. Throws `InputError` on an unknown key or a bad value, suggesting the nearest.
Settings complete_settings(const Game& game, const Settings& given);

}  // namespace arena
