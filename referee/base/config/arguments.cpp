#include "referee/base/config/arguments.hpp"

#include <fmt/core.h>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

/// In a file, a flag goes without its dashes.
std::string_view as_written(const std::string& name, const Given& value) {
  return value.file.empty() ? std::string_view(name) : trim(name, "-");
}

}  // namespace

std::int64_t integer_in(const Given& value, const std::string& name, std::int64_t least, std::int64_t most) {
  const auto number = parse_integer(value.text);
  if (number && *number >= least && *number <= most) return *number;
  value.fail(fmt::format("{} must be a whole number from {} to {}, not '{}'", as_written(name, value), least, most,
                         excerpt(value.text)));
}

double real_in(const Given& value, const std::string& name, double least, double most) {
  const auto number = parse_real(value.text);
  if (number && *number >= least && *number <= most) return *number;
  value.fail(fmt::format("{} must be a number from {} to {}, not '{}'", as_written(name, value), least, most,
                         excerpt(value.text)));
}

std::pair<std::string, std::string> key_and_value(const Given& pair, const std::string& name) {
  const std::string_view text = pair.text;
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    pair.fail(fmt::format("{} takes KEY=VALUE, not '{}'", as_written(name, pair), excerpt(text)));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

std::vector<Given> Arguments::given(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<Given>();
}

std::vector<std::string> Arguments::all(const std::string& name) const { return mapped(given(name), &Given::text); }

std::string Arguments::text(const std::string& name, const std::string& otherwise) const {
  return has(name) ? values_.at(name).back().text : otherwise;
}

std::optional<std::filesystem::path> Arguments::path(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const Given& value = values_.at(name).back();
  if (value.text.empty())
    value.fail(fmt::format("{} is empty; it must name a file or folder", as_written(name, value)));
  return value.path();
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return integer_in(values_.at(name).back(), name, least, most);
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  return real_in(values_.at(name).back(), name, least, most);
}

Settings Arguments::pairs(const std::string& name) const {
  Settings settings;
  for (const Given& pair : given(name)) {
    auto [key, value] = key_and_value(pair, name);
    settings[key] = std::move(value);
  }
  return settings;
}

}  // namespace arena::referee
