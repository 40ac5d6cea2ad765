#include "arena/flags/match.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "arena/flags/messages.hpp"

namespace arena::games::flags {

std::optional<std::string> board_problem(const Grid& grid, int mines) {
  if (grid.cells() > most_cells) {
    return fmt::format("a {}x{} board is beyond the limit of {} cells", grid.width, grid.height, most_cells);
  }
  if (mines % 2 == 1) return std::nullopt;
  return fmt::format("{} could be shared equally; flags needs an odd number", counted(mines, "mine"));
}

Board decode_board(std::string_view data) {
  minesweeper::Deal deal = minesweeper::decode_deal(data);
  if (!std::holds_alternative<Board>(deal)) throw InputError("the stored flags board is damaged");
  return std::get<Board>(std::move(deal));
}

std::string FlagsMatch::briefing_for(std::size_t /*seat*/) const {
  return encode(Briefing{field_.grid(), field_.mines()});
}

std::string FlagsMatch::observation_for(std::size_t seat) const {
  const auto news = std::span(picks_).subspan(told_[seat]);
  Observation observation;
  if (news.empty()) return encode(observation);
  for (const int cell : field_.opened().subspan(news.front().open_before)) {
    observation.clues.push_back({cell, field_.number(cell)});
  }
  for (const Pick& pick : news) {
    if (pick.hit) (pick.seat == seat ? observation.own_mines : observation.rival_mines).push_back(pick.cell);
  }
  return encode(observation);
}

void FlagsMatch::play(std::span<const Ply> plies) {
  if (const auto* fault = std::get_if<Fault>(plies.data())) return concede(*fault);
  std::optional<Action> action = decode_action(std::get<std::string_view>(plies.front()));
  const auto illegality = action ? illegality_of(action->x, action->y) : "sent bytes that are no flags Action";
  if (action && !illegality) return pick(action->y * field_.grid().width + action->x, std::move(action->note));
  const auto step = std::ranges::count(picks_, mover_, &Pick::seat) + 1;
  concede({Verdict::illegal_action, fmt::format("step {}: {}", step, illegality.value())});
}

Outcome FlagsMatch::outcome_of(std::size_t seat) const {
  const std::vector<Metric> metrics = {{"mines", static_cast<double>(mines_[seat])}};
  if (seat == winner_) return {Verdict::solved, 1, metrics, ""};
  if (forfeit_) return {forfeit_->verdict, 0, metrics, forfeit_->detail};
  return {Verdict::failed, 0, metrics, ""};
}

std::optional<std::string> FlagsMatch::illegality_of(int x, int y) const {
  const Grid& grid = field_.grid();
  if (!grid.contains(x, y)) {
    return fmt::format("picked ({},{}), which is off the {}x{} board", x, y, grid.width, grid.height);
  }
  if (field_.is_open(y * grid.width + x)) return fmt::format("picked ({},{}), which is already open", x, y);
  if (is_found_[y * grid.width + x]) return fmt::format("picked ({},{}), a mine that is already found", x, y);
  return std::nullopt;
}

void FlagsMatch::pick(int cell, std::string note) {
  const bool hit = field_.number(cell) == minesweeper::mine_number;
  told_[mover_] = picks_.size();
  picks_.push_back({mover_, cell, hit, field_.opened().size(), std::move(note)});
  if (hit) {
    is_found_[cell] = true;
    if (2 * ++mines_[mover_] > field_.mines()) winner_ = mover_;
  } else {
    field_.reveal(cell);
    mover_ = 1 - mover_;
  }
}

void FlagsMatch::concede(Fault fault) {
  forfeit_ = std::move(fault);
  winner_ = 1 - mover_;
}

}  // namespace arena::games::flags
