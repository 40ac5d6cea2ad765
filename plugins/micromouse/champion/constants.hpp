#pragma once

#include <arena/plugin.hpp>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace arena::micromouse::champion {

/// The base of a set of constants, each of which a param can replace for an experiment.
class Constants {
 public:
  explicit Constants(sdk::Params params) : params_(std::move(params)) {}

  const std::map<std::string, double>& values() const { return values_; }
  /// Throws if there is a param that is neither a constant nor one of `others`.
  void allow_only_constants_and(std::vector<std::string> others) const {
    for (const auto& [name, value] : values_) others.push_back(name);
    params_.allow_only(others);
  }

 protected:
  /// For a constant that version 1 had under another name.
  float read(const std::string& name, const std::string& former_name, double usual) {
    return read(name, params_.number(former_name, usual));
  }
  float read(const std::string& name, double usual) {
    const double value = params_.number(name, usual);
    if (!(value >= 0.001 && value <= 100)) throw std::invalid_argument("the param '" + name + "' must be 0.001 to 100");
    values_[name] = value;
    return static_cast<float>(value);
  }

 private:
  sdk::Params params_;
  std::map<std::string, double> values_;
};

}  // namespace arena::micromouse::champion
