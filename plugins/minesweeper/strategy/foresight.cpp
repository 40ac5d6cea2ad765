#include "plugins/minesweeper/strategy/foresight.hpp"

#include <algorithm>
#include <utility>

namespace arena::strategy {

void Foresight::start_from(const counting::Groups& groups, const Frontier& frontier, const Doubts& doubts) {
  groups_ = &groups;
  places_ = frontier.places();
  doubts_ = &doubts;
  last_compared_with_.assign(doubts.clues().size(), -1);
}

NumberFeatures Foresight::of(int place) {
  const Risks& around = doubts_->spot(place).around;
  NumberFeatures features{
      .plain = around.all_clear, .unexplained = around.variance, .tells_nothing = flag(around.count == 0)};
  for (const int neighbour : places_[place].neighbours) {
    if (!doubts_->spot(neighbour).doubtful()) continue;
    for (const int clue : groups_->constraints_of(places_[neighbour].group)) {
      if (std::exchange(last_compared_with_[clue], place) != place) compare(place, doubts_->clues()[clue], features);
    }
  }
  features.clears_any = 1 - (1 - features.clears_any) * (1 - features.plain);
  features.clues_split = 2 * saturating(features.clues_split, 2);
  const float scale = 2 * (1 - features.tells_nothing);
  features.plain *= scale;
  features.clears_own *= scale;
  features.clears_clue *= scale;
  features.clears_any *= scale;
  return features;
}

/// The number less the clue's need is the mines that only the cell sees, less those that only the clue sees. When that
/// is as low or as high as it can be, one of the two lots is clear.
void Foresight::compare(int place, const Doubts::Clue& clue, NumberFeatures& features) const {
  const Doubts::Spot& spot = doubts_->spot(place);
  // If the cell is one of the clue's and proves safe, its risk falls on the others.
  const float growth = (clue.bits & places_[place].bit) != 0 ? 1 / spot.own.all_clear : 1;
  Risks shared;
  Risks beyond;
  for (const int other : clue.places) {
    if (other == place) continue;
    const Risks& risks = doubts_->spot(other).own;
    if ((places_[place].neighbour_bits & places_[other].bit) != 0) {
      shared.add(risks);
    } else {
      beyond.add(Risks::of_one(std::min(1.0F, growth * risks.mines)));
    }
  }
  const bool sees_more = spot.around.count > shared.count;
  const float own_clear = spot.around.all_clear / shared.all_clear;
  const float own_mined = spot.around.all_mines / shared.all_mines;
  const bool must_share = beyond.count < clue.need;
  const float shared_clear = clue.need == 1 ? std::min(1.0F, beyond.mines) : shared.all_clear;
  features.plain = must_share ? 0 : std::min(features.plain, own_clear * shared_clear);

  const float clears_own = sees_more && must_share ? own_clear * beyond.all_mines : 0;
  const float clears_clue = beyond.count > 0 && shared.count >= clue.need ? own_mined * fading(beyond.mines, 1) : 0;
  features.clears_own = std::max(features.clears_own, clears_own);
  features.clears_clue = std::max(features.clears_clue, clears_clue);
  features.clears_any = 1 - (1 - features.clears_any) * fading(clears_own + clears_clue, 1);
  if (beyond.count > 0) {
    features.clues_split += 1;
    return;
  }
  features.covers_clue = 1;
  features.unexplained = std::min(features.unexplained, spot.around.variance - shared.variance);
  if (!sees_more) features.tells_nothing = 1;
}

}  // namespace arena::strategy
