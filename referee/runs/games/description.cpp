#include "referee/runs/games/description.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

void require_that(bool holds, std::string_view member, std::string_view wanted) {
  if (!holds) throw InputError(fmt::format("its `{}` must be {}", member, wanted));
}

std::vector<std::string> plain_names(const Json& said, const char* member) {
  const auto is_name = [](const Json& name) { return name.is_string() && is_plain_name(name.get<std::string>()); };
  const Json& names = said[member];
  require_that(names.is_array() && std::ranges::all_of(names, is_name) &&
                   std::set(names.begin(), names.end()).size() == names.size(),
               member, "a list of different names, made of letters, digits, - and _");
  return names;
}

double number_within(const Json& value, std::string_view member, double least, double most) {
  require_that(value.is_number() && value >= least && value <= most, member,
               fmt::format("a number from {} to {}", least, most));
  return value;
}

std::string setting_text(const Json& value) { return value.is_string() ? value.get<std::string>() : dumped(value); }

SettingSpec setting_spec(const std::string& key, const Json& said) {
  const Json choices = said.is_array() ? said : Json::array({said});
  const auto is_value = [](const Json& value) { return value.is_primitive() && !value.is_null(); };
  require_that(is_plain_name(key) && key != "seats" && !choices.empty() && std::ranges::all_of(choices, is_value),
               "settings", "names other than seats, each with a number, a bool, text or a list of those");
  SettingSpec spec{key, setting_text(choices.front())};
  if (said.is_boolean()) spec.choices = {"true", "false"};
  if (said.is_array()) std::ranges::transform(said, std::back_inserter(spec.choices), setting_text);
  return spec;
}

Json typed_setting(const std::string& key, const std::string& text, const Json& said) {
  if (said.is_array()) return *std::ranges::find(said, text, setting_text);
  if (said.is_boolean()) return text == "true";
  if (said.is_string()) return text;
  if (const auto whole = parse_integer(text); whole && said.is_number_integer()) return *whole;
  if (const auto real = parse_real(text); real && said.is_number_float()) return *real;
  throw InputError(fmt::format("the setting {} must be a {}number, not '{}'", key,
                               said.is_number_integer() ? "whole " : "", excerpt(text)));
}

}  // namespace

bool is_plain_name(std::string_view name) {
  constexpr std::size_t longest = 64;
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  };
  return !name.empty() && name.size() <= longest && name.front() != '-' && std::ranges::all_of(name, is_plain);
}

GameDescription::GameDescription(std::string_view json) {
  constexpr double largest_score = 1e12, longest_seconds = 86'400, most_steps = 10'000'000;
  Json said = Json::parse(json, nullptr, false);
  require_that(said.is_object(), "describe", "answered with an object");
  for (const char* member : {"name", "summary", "scores", "metrics", "generators", "seats", "settings"}) said[member];

  require_that(said["name"].is_string() && is_plain_name(said["name"].get<std::string>()), "name",
               "set to something of letters, digits, - and _");
  info.id = said["name"];
  info.summary = said["summary"].is_string() ? printable_line(said["summary"].get<std::string>()) : "";
  info.metrics = plain_names(said, "metrics");
  for (const char* column : {"agent", "instance", "verdict", "score", "cpu_seconds", "detail"}) {
    require_that(std::ranges::count(info.metrics, column) == 0, "metrics",
                 fmt::format("without '{}', which is a column of every table of episodes", column));
  }
  info.example_generators = plain_names(said, "generators");
  require_that(!info.example_generators.empty(), "generators", "a list of at least one name");
  info.default_set = info.example_generators.front() + ":100";
  info.file_formats = {"text"};
  info.cpu_seconds = number_within(said["cpu_seconds"], "cpu_seconds", 0.001, longest_seconds);
  info.memory_mib = static_cast<std::size_t>(number_within(said["memory_mib"], "memory_mib", 1, 1 << 20));
  info.outside = Provenance{.description = std::string(json)};
  step_limit = static_cast<std::size_t>(number_within(said["step_limit"], "step_limit", 0, most_steps));
  open_actions = said["open_actions"] == true;

  const Json& scores = said["scores"];
  require_that(scores.is_array() && scores.size() == 2 && scores[0] != scores[1], "scores", "the worst and the best");
  worst_score = number_within(scores[0], "scores", -largest_score, largest_score);
  best_score = number_within(scores[1], "scores", -largest_score, largest_score);
  std::tie(info.lowest_score, info.highest_score) = std::minmax(worst_score, best_score);
  if (best_score < worst_score) info.score_kind = ScoreKind::lower_is_better;
  if (said["win_rate"] == true) {
    require_that(worst_score == 0 && best_score == 1, "scores", "(0, 1) for a win rate");
    info.score_kind = ScoreKind::win_rate;
  }

  settings = said["settings"];
  require_that(settings.is_object(), "settings", "a dict of defaults");
  for (const auto& [key, value] : settings.items()) info.settings.push_back(setting_spec(key, value));

  const Json seats = said["seats"].is_array() ? said["seats"] : Json::array({said["seats"], said["seats"]});
  require_that(seats.size() == 2 && (seats[0] == seats[1] || (seats[0] >= 2 && seats[0] < seats[1])), "seats",
               "one number, or the fewest and the most, from 2");
  fewest_seats = static_cast<std::size_t>(number_within(seats[0], "seats", 1, most_seats));
  greatest_seats = static_cast<std::size_t>(number_within(seats[1], "seats", 1, most_seats));
  if (greatest_seats > 1) {
    // Records hold each seat's share of the points.
    std::tie(info.score_kind, info.lowest_score, info.highest_score) = std::tuple(ScoreKind::higher_is_better, 0, 1);
  }
  if (greatest_seats > fewest_seats) info.settings.push_back({"seats", std::to_string(fewest_seats)});
  for (std::size_t count = fewest_seats; greatest_seats > fewest_seats && count <= greatest_seats; ++count) {
    info.settings.back().choices.push_back(std::to_string(count));
  }
}

std::size_t GameDescription::seats(const Settings& complete) const {
  const auto chosen = complete.find("seats");
  return chosen == complete.end() ? fewest_seats : parse_integer(chosen->second).value_or(fewest_seats);
}

Json GameDescription::typed_settings(const Settings& complete) const {
  Json typed = Json::object();
  for (const auto& [key, said] : settings.items()) typed[key] = typed_setting(key, complete.at(key), said);
  return typed;
}

}  // namespace arena::referee
