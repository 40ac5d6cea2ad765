#pragma once

#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace arena::sdk {

/// The values given to this entrant as `--param AGENT.KEY=VALUE`. A value of the wrong kind throws.
class Params {
 public:
  void set(std::string key, std::string value) { values_.emplace_back(std::move(key), std::move(value)); }

  /// Throws if any other key was given, which is most often a misspelling.
  void allow_only(const std::vector<std::string>& keys) const {
    for (const auto& entry : values_) {
      std::string known;
      bool allowed = false;
      for (const std::string& key : keys) {
        allowed = allowed || key == entry.first;
        known.append(known.empty() ? "" : ", ").append(key);
      }
      if (!allowed) throw std::invalid_argument("there is no param '" + entry.first + "'; the params are " + known);
    }
  }

  bool has(const std::string& key) const { return find(key) != nullptr; }

  std::string text(const std::string& key, const std::string& otherwise = "") const {
    const std::string* value = find(key);
    return value != nullptr ? *value : otherwise;
  }

  double number(const std::string& key, double otherwise = 0) const {
    const std::string* value = find(key);
    if (value == nullptr) return otherwise;
    char* end = nullptr;
    const double parsed = std::strtod(value->c_str(), &end);
    if (value->empty() || *end != '\0') refuse(key, "a number");
    return parsed;
  }

  bool flag(const std::string& key, bool otherwise = false) const {
    if (!has(key)) return otherwise;
    const std::string value = text(key);
    if (value == "true" || value == "1" || value == "yes" || value == "on") return true;
    if (value == "false" || value == "0" || value == "no" || value == "off") return false;
    refuse(key, "true or false");
  }

 private:
  const std::string* find(const std::string& key) const {
    for (const auto& entry : values_) {
      if (entry.first == key) return &entry.second;
    }
    return nullptr;
  }

  [[noreturn]] void refuse(const std::string& key, const char* kind) const {
    throw std::invalid_argument("the param '" + key + "' must be " + kind + ", not '" + text(key) + "'");
  }

  std::vector<std::pair<std::string, std::string>> values_;
};

/// What every game's Briefing holds.
struct CommonBriefing {
  /// For `Random`. It is the same in every episode and tells nothing of the instance.
  std::uint64_t seed = 0;
  Params params;
  /// The agent's own, from 0, and how many the match has.
  int seat = 0;
  int seats = 1;
};

}  // namespace arena::sdk
