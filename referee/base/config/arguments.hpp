#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/core/settings.hpp"
#include "referee/base/config/given.hpp"

namespace arena::referee {

/// What the user gave, by option name ("--jobs", "GAME"). A switch that is on has the value "true".
/// Where one value is asked for, the last one counts.
class Arguments {
 public:
  void add(const std::string& name, Given value) { values_[name].push_back(std::move(value)); }

  bool has(const std::string& name) const { return values_.contains(name); }
  std::vector<Given> given(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  std::string text(const std::string& name, const std::string& otherwise = "") const;
  /// Relative to the file that it was written in, if any.
  std::optional<std::filesystem::path> path(const std::string& name) const;
  /// These two throw `InputError` for a value that is no number or is out of range.
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// Repeated KEY=VALUE values.
  Settings pairs(const std::string& name) const;

 private:
  std::map<std::string, std::vector<Given>> values_;
};

/// These three throw an `InputError` that speaks of `name`.
std::int64_t integer_in(const Given& value, const std::string& name, std::int64_t least, std::int64_t most);
double real_in(const Given& value, const std::string& name, double least, double most);
std::pair<std::string, std::string> key_and_value(const Given& pair, const std::string& name);

}  // namespace arena::referee
