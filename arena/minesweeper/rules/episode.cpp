#include "arena/minesweeper/rules/episode.hpp"

#include <fmt/core.h>

#include "arena/minesweeper/rules/messages.hpp"

namespace arena::games::minesweeper {
namespace {

class MinesweeperEpisode final : public Episode {
 public:
  MinesweeperEpisode(const Deal& deal, FirstClick rule) : field_(deal, rule), rule_(rule) {
    if (field_.won()) end(outcome_as(Verdict::solved, ""));
  }

  std::string briefing() const override {
    return encode(Briefing{field_.grid(), field_.mines(), field_.start() ? std::nullopt : std::optional(rule_)});
  }

  std::string observation() const override { return encode_observation(field_, field_.opened().subspan(told_)); }

  void apply(std::string_view bytes) override {
    const Action action = decode_action(bytes, field_.grid());
    told_ = field_.opened().size();
    ++steps_;
    for (const int cell : action.reveals) {
      if (!field_.over()) field_.reveal(cell);
    }
    if (field_.won()) {
      end(outcome_as(Verdict::solved, ""));
    } else if (field_.exploded()) {
      end(outcome_as(Verdict::failed, fmt::format("hit the mine at {} on step {}, with {}",
                                                  field_.grid().name_of(*field_.exploded()), steps_, progress())));
    } else if (action.fault) {
      end(outcome_as(Verdict::illegal_action, fmt::format("step {}: {}", steps_, *action.fault)));
    } else if (action.give_up) {
      end(outcome_as(Verdict::failed, fmt::format("gave up on step {}, with {}", steps_, progress())));
    } else if (steps_ == 2 * field_.grid().cells()) {
      end(outcome_as(Verdict::step_limit,
                     fmt::format("used all {} steps, with {}; a step that reveals no hidden cell makes no progress",
                                 steps_, progress())));
    }
  }

  Outcome abandoned(const Fault& fault) const override { return outcome_as(fault.verdict, fault.detail); }

 private:
  std::string progress() const {
    return fmt::format("{} of {} safe cells open", field_.opened().size(), field_.safe_cells());
  }

  Outcome outcome_as(Verdict verdict, std::string detail) const {
    const double cleared = static_cast<double>(field_.opened().size()) / field_.safe_cells();
    return {verdict, verdict == Verdict::solved ? 1.0 : 0.0, {{"cleared", cleared}}, std::move(detail)};
  }

  Minefield field_;
  FirstClick rule_;
  /// The open cells that earlier observations held.
  std::size_t told_ = 0;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Episode> start_episode(const Deal& deal, FirstClick rule) {
  return std::make_unique<MinesweeperEpisode>(deal, rule);
}

}  // namespace arena::games::minesweeper
