#include "tests/minesweeper_agents/comparison/candidate.hpp"

#include <fmt/core.h>

#include <variant>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "tests/minesweeper_agents/training/weights_file.hpp"

namespace arena::strategy {
namespace {

struct Knob {
  std::string_view name;
  std::variant<int*, double*> value;
};

std::vector<Knob> knobs_of(Safest::Taste& taste) {
  return {{"cost_of_guess", &taste.cost_of_guess},
          {"cost_of_risk", &taste.cost_of_risk},
          {"hope", &taste.hope},
          {"hope_of_promise", &taste.hope_of_promise},
          {"candidates", &taste.candidates},
          {"free_candidates", &taste.free_candidates},
          {"ratio", &taste.ratio}};
}

std::vector<Knob> knobs_of(Champion::Effort& effort) {
  LookAhead::Effort& ahead = effort.look_ahead;
  return {{"free_cells", &effort.free_cells},
          {"daring", &ahead.impression.daring},
          {"worth_of_promise", &ahead.impression.worth_of_promise},
          {"cost_of_free", &ahead.impression.cost_of_free},
          {"first", &ahead.first.most},
          {"first_ratio", &ahead.first.ratio},
          {"contenders", &ahead.contenders.most},
          {"contenders_ratio", &ahead.contenders.ratio},
          {"replies", &ahead.replies.most},
          {"replies_ratio", &ahead.replies.ratio},
          {"reach", &ahead.reach},
          {"rare", &ahead.rare},
          {"reach_of_replies", &ahead.reach_of_replies},
          {"reach_beyond_replies", &ahead.reach_beyond_replies},
          {"most_cells_supposed", &ahead.most_cells_supposed},
          {"most_safe_cells", &ahead.most_safe_cells},
          {"endgame_layouts", &effort.endgame_layouts},
          {"endgame_first", &effort.endgame.first},
          {"endgame_later", &effort.endgame.later}};
}

void turn(const std::vector<Knob>& knobs, std::string_view name, std::string_view text) {
  const auto knob = std::ranges::find(knobs, name, &Knob::name);
  if (knob == knobs.end()) {
    std::string message = fmt::format("no setting '{}'; besides a champion's weights=FILE, there are", excerpt(name));
    for (const Knob& known : knobs) {
      std::visit([&](const auto* value) { message += fmt::format(" {}={}", known.name, *value); }, known.value);
    }
    throw InputError(message);
  }
  if (int* const* count = std::get_if<int*>(&knob->value)) {
    const std::optional<std::int64_t> number = whole_number(text, 1e7);
    if (!number || *number < 1) throw InputError(fmt::format("{} must be a whole number from 1 to 1e7", name));
    **count = static_cast<int>(*number);
  } else {
    const std::optional<double> number = parse_real(text);
    if (!number || *number < 0) throw InputError(fmt::format("{} must be a number, 0 or more", name));
    *std::get<double*>(knob->value) = *number;
  }
}

}  // namespace

Candidate parse_candidate(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ",");
  if (parts.empty() || (parts[0] != "champion" && parts[0] != "probability")) {
    throw InputError(fmt::format("'{}' is neither champion nor probability", excerpt(text)));
  }
  Candidate candidate{.is_champion = parts[0] == "champion"};
  for (const std::string_view setting : std::span(parts).subspan(1)) {
    const std::string_view name = setting.substr(0, setting.find('='));
    const std::string_view value = setting.substr(std::min(setting.size(), name.size() + 1));
    if (candidate.is_champion && name == "weights") {
      candidate.model = read_model(std::string(value));
    } else {
      turn(candidate.is_champion ? knobs_of(candidate.effort) : knobs_of(candidate.taste), name, value);
    }
  }
  return candidate;
}

std::string fingerprint_of(const Candidate& candidate) {
  Candidate copy = candidate;
  std::string settings = candidate.is_champion ? format_model(candidate.model, "") : "";
  for (const Knob& knob : candidate.is_champion ? knobs_of(copy.effort) : knobs_of(copy.taste)) {
    std::visit([&](const auto* value) { settings += fmt::format(" {}", *value); }, knob.value);
  }
  return to_hex(hash_of({settings})).substr(0, 12);
}

Player::Player(const Candidate& candidate) {
  if (candidate.is_champion) {
    champion_ = std::make_unique<Champion>(candidate.model, candidate.effort);
  } else {
    safest_ = std::make_unique<Safest>(candidate.taste);
  }
}

Champion::Decision Player::decide(Knowledge& knowledge) {
  if (champion_) {
    champion_->deduce(knowledge);
    return champion_->decide(knowledge);
  }
  safest_->deduce(knowledge);
  return {safest_->guess(knowledge)};
}

}  // namespace arena::strategy
