#include "referee/runs/games/outside_match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/runs/games/drawings.hpp"

namespace arena::referee {
namespace {

/// No agent can make the rules run out of time or memory by sheer size.
constexpr std::size_t largest_action = 256 << 10;

class OutsideMatch final : public Match {
 public:
  OutsideMatch(const Rules& rules, const GameDescription& description, std::size_t seats, std::string_view start)
      : rules_(rules), description_(description), process_(rules), places_(seats) {
    request_ = start;
    exchange(true);
    end_if_stopped();
  }

  std::string briefing_for(std::size_t seat) const override { return places_.at(seat).briefing; }
  std::span<const std::size_t> movers() const override { return movers_; }
  std::string observation_for(std::size_t seat) const override { return places_.at(seat).observation; }
  Outcome outcome_of(std::size_t seat) const override { return places_.at(seat).outcome.value(); }
  std::vector<std::string> drawings_for(std::size_t seat) const override { return places_.at(seat).album.stored(); }

  void play(std::span<const Ply> plies) override {
    request_ = "turn";
    played_.swap(movers_);
    for (std::size_t index = 0; index < plies.size(); ++index) add_ply(played_[index], plies[index]);
    ++turn_;
    const bool draws = std::ranges::any_of(places_, [&](const Place& place) { return place.album.wants(turn_); });
    exchange(draws);
    const std::size_t limit = description_.step_limit > 0 ? description_.step_limit : backstop_steps;
    if (turn_ >= limit && !movers_.empty()) cut_off();
    if (movers_.empty() && !draws) {
      request_ = "turn";
      exchange(true);
    }
    end_if_stopped();
  }

 private:
  struct Place {
    std::string briefing;
    std::string observation;
    /// Empty after a fault.
    std::optional<std::string> last_action;
    std::size_t actions = 0;
    std::optional<Outcome> outcome;
    Album album;
  };

  /// Among several seats a higher score must be the better.
  double oriented(double score) const {
    return places_.size() > 1 && description_.best_score < description_.worst_score ? -score : score;
  }
  void put_out(std::size_t seat, const Fault& fault) {
    places_[seat].outcome = {fault.verdict, oriented(description_.worst_score), {}, fault.detail};
  }

  void add_ply(std::size_t seat, const Ply& ply) {
    Place& place = places_[seat];
    const auto* action = std::get_if<std::string_view>(&ply);
    if (action == nullptr) {
      place.last_action.reset();
      put_out(seat, std::get<Fault>(ply));
    } else {
      place.last_action = *action;
      ++place.actions;
      if (action->size() > largest_action) refuse(seat, "an action may have 256 KiB at most");
    }
    request_.append({'\n', place.outcome ? 'f' : 'a', static_cast<char>('0' + seat)});
    if (place.outcome || action == nullptr) return;
    request_ += *action;
    // Either is white space between JSON's values, and an error within its strings.
    std::replace(request_.end() - std::ssize(*action), request_.end(), '\n', '\r');
  }

  void refuse(std::size_t seat, const std::string& reason) {
    const Place& place = places_[seat];
    // Python writes numbers that the library cannot hold, and that must not spare the agent its verdict.
    const Json seen = Json::parse(place.observation, nullptr, false);
    const Json listed = seen.contains("actions") ? seen["actions"] : Json::array({"..."});
    put_out(seat,
            {Verdict::illegal_action, fmt::format("at step {} it played {}, but {}\n{}: {}", place.actions,
                                                  excerpt(place.last_action.value_or(""), 100), reason,
                                                  description_.open_actions ? "Examples were" : "It could have played",
                                                  excerpt(dumped(listed), 200))});
  }

  void exchange(bool draws) {
    if (draws) request_ += "\nd0";
    movers_.clear();
    for (const RulesLine& line : process_.ask(request_)) {
      Place& place = places_.at(line.seat);
      if (line.tag == 'o') {
        place.observation = line.text;
        movers_.push_back(line.seat);
      } else if (line.tag == 'b') {
        place.briefing = line.text;
      } else if (line.tag == 'x') {
        refuse(line.seat, line.words());
      } else if (line.tag == 'r') {
        place.outcome = outcome_from(Json::parse(line.text));
      } else {
        place.album.add({turn_, place.actions, caption(), drawing_from(line)});
      }
    }
    if (movers_.size() < 2) return;
    std::ranges::sort(movers_);
    if (std::ranges::adjacent_find(movers_) != movers_.end()) throw rules_.failure("to_move", "it names a seat twice");
  }

  std::string drawing_from(const RulesLine& line) const {
    if (line.tag == 'd') return line.words();
    if (rules_.options().strict) throw rules_.failure_from(line.words());
    return "The game could not draw this: " + rules_.failure_from(line.words()).problem.text();
  }

  std::string caption() const {
    std::string text;
    for (const std::size_t seat : played_) {
      const std::optional<std::string>& action = places_[seat].last_action;
      if (!text.empty()) text += "; ";
      text += places_.size() > 1 ? fmt::format("Seat {} ", seat) : "It ";
      text += action ? "played " + excerpt(*action, 100) : "gave no action";
    }
    return text;
  }

  Outcome outcome_from(const Json& result) const {
    const GameInfo& info = description_.info;
    const double score = result.at("score");
    const auto [lowest, highest] = std::minmax(description_.worst_score, description_.best_score);
    if (score < lowest || score > highest) {
      throw rules_.failure("result", fmt::format("the score {} is outside `scores`, {} to {}", score, lowest, highest));
    }
    if (info.score_kind == ScoreKind::win_rate && score != 0 && score != 1) {
      throw rules_.failure("result", fmt::format("under `win_rate` a score is 0 or 1, not {}", score));
    }
    const bool solved = result.at("solved") == true || (info.score_kind == ScoreKind::win_rate && score == 1);
    Outcome outcome{solved ? Verdict::solved : Verdict::failed, oriented(score), {}, solved ? "" : result.at("detail")};
    const Json& metrics = result.at("metrics");
    for (const std::string& name : info.metrics) {
      if (!metrics.contains(name)) throw rules_.failure("result", fmt::format("it lacks the metric '{}'", name));
      outcome.metrics.push_back({name, metrics[name]});
    }
    for (const auto& [name, value] : metrics.items()) {
      if (!outcome.metric(name))
        throw rules_.failure("result", fmt::format("'{}' is not among `metrics`", excerpt(name)));
    }
    return outcome;
  }

  /// Alone, an agent that goes on for ever has failed. Among several, none can be said to have.
  void cut_off() {
    movers_.clear();
    const std::string detail = fmt::format("the game was not over after {}", counted(turn_, "turn"));
    for (std::size_t seat = 0; seat < places_.size(); ++seat) {
      if (!places_[seat].outcome) put_out(seat, {places_.size() == 1 ? Verdict::step_limit : Verdict::failed, detail});
    }
  }

  /// Those who are left when the others have failed share the win.
  void end_if_stopped() {
    if (!movers_.empty()) return;
    const auto failed = [](const Place& place) { return place.outcome && is_fault(place.outcome->verdict); };
    for (Place& place : places_) {
      if (place.outcome) continue;
      if (std::ranges::none_of(places_, failed)) throw rules_.failure_from("\nits reply does not follow game_abi.h");
      place.outcome = {Verdict::solved, oriented(description_.best_score)};
    }
  }

  const Rules& rules_;
  const GameDescription& description_;
  RulesProcess process_;
  std::vector<Place> places_;
  std::vector<std::size_t> movers_;
  /// The movers of the last turn.
  std::vector<std::size_t> played_;
  std::size_t turn_ = 0;
  std::string request_;
};

}  // namespace

std::unique_ptr<Match> start_outside_match(const Rules& rules, const GameDescription& description, std::size_t seats,
                                           std::string_view start) {
  return std::make_unique<OutsideMatch>(rules, description, seats, start);
}

}  // namespace arena::referee
