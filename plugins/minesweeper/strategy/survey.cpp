#include "plugins/minesweeper/strategy/survey.hpp"

#include <algorithm>
#include <cmath>

namespace arena::strategy {
namespace {

/// What a riskier cell would show is not worth working out.
constexpr float most_risk_of_a_guess = 0.4F;

bool is_whole(float mines) { return std::abs(mines - rounded(mines)) < 1e-3F; }

}  // namespace

const Outlook& Survey::take(const Knowledge& knowledge, const counting::Counter& counter, const Frontier& frontier) {
  const Scene scene{knowledge, counter, frontier};
  doubts_.assign(counter, frontier);
  foresight_.start_from(counter.groups(), frontier, doubts_);
  const std::span shown = doubts_.shown();
  outlook_.cells.resize(shown.size());
  outlook_.links.resize(shown.size());
  for (std::size_t index = 0; index < shown.size(); ++index) {
    describe_cell(scene, shown[index], outlook_.cells[index]);
    Outlook::Links& links = outlook_.links[index] = {doubts_.zone_of(shown[index])};
    for (const int other : frontier.places()[shown[index]].neighbours) {
      links.neighbours.add_if(doubts_.spot(other).shown_as >= 0, doubts_.spot(other).shown_as);
    }
  }
  find_safe_cells(scene);
  const BoardFeatures board = describe_board(scene);
  outlook_.zones.clear();
  for (int zone = 0; zone < std::ssize(doubts_.zones()); ++zone) outlook_.zones.push_back(describe_zone(zone, board));
  return outlook_;
}

void Survey::describe_cell(const Scene& scene, int place, CellFeatures& features) {
  const Frontier::Place& where = scene.frontier.places()[place];
  const Doubts::Spot& spot = doubts_.spot(place);
  const float risk = spot.own.mines;
  const float doubtful = spot.own.count;
  features.safe = flag(spot.safe);
  features.risk = 2 * risk;
  features.cheap = doubtful * 2 * fading(risk, 0.25F);
  features.very_cheap = doubtful * 2 * fading(risk, 0.1F);
  features.among_safest = doubtful * fading(risk - doubts_.zones()[doubts_.zone_of(place)].least_risk, 0.08F);
  features.even = fading(std::abs(risk - 0.5F), 0.125F);
  features.likely_mine = fading(1 - risk, 0.33F);

  const auto in_row = [&](int row) { return (where.inland[0] == row ? 1 : 0) + (where.inland[1] == row ? 1 : 0); };
  const int free_counts = doubts_.free_in_doubt() ? 1 : 0;
  const int free = free_counts * where.free_neighbours;
  features.first_row = in_row(0);
  features.second_row = in_row(1);
  features.third_row = in_row(2);
  features.sealed = flag(free == 0);
  features.one_free_neighbour = flag(free == 1);
  features.free_neighbours = scaled(free, 3, 8);
  features.free_beside = scaled(free_counts * where.free_beside, 1.5F, 4);
  features.free_beyond = scaled(free_counts * where.free_beyond, 6, 16);

  float doubtful_beside = 0;
  for (const int other : where.beside) doubtful_beside += flag(other >= 0) * doubts_.spot(std::max(0, other)).own.count;
  features.doubtful_neighbours = scaled(spot.around.count - free, 3, 8);
  features.doubtful_beside = doubtful_beside / 2;
  features.safe_neighbours = scaled(spot.safe_neighbours, 2, 4);
  features.mines_around = scaled(spot.around.mines, 1.5F, 8);
  features.variance_around = 2 * spot.frontier_variance;
  features.all_mines = 2 * spot.around.all_mines * flag(spot.around.count > 0);
  features.one_in_doubt = flag(spot.around.count == 1);

  features.number = risk <= most_risk_of_a_guess ? foresight_.of(place) : NumberFeatures();
  features.doubt = spot.safe ? DoubtFeatures() : describe_doubt(scene, place);
}

DoubtFeatures Survey::describe_doubt(const Scene& scene, int place) const {
  const counting::Groups& groups = scene.counter.groups();
  const int group = scene.frontier.places()[place].group;
  bool in_pair = false;
  bool only_safe_one = false;
  for (const int index : groups.constraints_of(group)) {
    const Doubts::Clue& clue = doubts_.clues()[index];
    in_pair |= clue.places.size() == 2;
    only_safe_one |= clue.places.size() - 1 == clue.need;
  }
  const Doubts::Tie& tie = doubts_.tie_of(place);
  return {.clues = 0.5F * static_cast<float>(std::ssize(groups.constraints_of(group))),
          .in_pair = flag(in_pair),
          .only_safe_one = flag(only_safe_one),
          .has_twin = flag(groups.size(group) > 1),
          .has_twins = flag(groups.size(group) > 2),
          .coin_flip = groups.size(group) > 1 ? 2 * chance_of_flip(scene, place) : 0,
          .tied_cells = 2 * saturating(tie.cells, 6),
          .tied_free_neighbours = 2 * saturating(tie.free_neighbours, 4),
          .tied_safe_neighbours = 2 * saturating(tie.safe_neighbours, 2),
          .tied_least_risk = scaled(tie.least_risk, 0.25F, 1),
          .tied_mines_vary = flag(!is_whole(tie.mines))};
}

/// Only the three cells at either end of two twins side by side can tell them apart, and a mine tells nothing.
float Survey::chance_of_flip(const Scene& scene, int place) const {
  const Knowledge& knowledge = scene.knowledge;
  const Frontier::Place& where = scene.frontier.places()[place];
  const auto silence = [&](int cell) {
    if (knowledge.unknown(cell)) return static_cast<float>(scene.counter.probability(cell));
    return flag(knowledge.state(cell) == Knowledge::State::mine || knowledge.state(cell) == Knowledge::State::rim);
  };
  float likeliest = 0;
  for (const int along : {1, -1, knowledge.stride(), -knowledge.stride()}) {
    if (scene.counter.groups().group_of(where.cell + along) != where.group) continue;
    const int across = std::abs(along) == 1 ? knowledge.stride() : 1;
    float chance = 2 * std::min(doubts_.spot(place).own.mines, doubts_.spot(place).own.all_clear);
    for (const int end : {where.cell - along, where.cell + 2 * along}) {
      chance *= silence(end - across) * silence(end) * silence(end + across);
    }
    likeliest = std::max(likeliest, chance);
  }
  return likeliest;
}

void Survey::find_safe_cells(const Scene& scene) {
  safe_cells_.assign(doubts_.zones().size(), {});
  float best = -1;
  for (std::size_t index = 0; index < outlook_.cells.size(); ++index) {
    const CellFeatures& cell = outlook_.cells[index];
    SafeCells& safe = safe_cells_[outlook_.links[index].zone];
    const int here = scene.frontier.places()[doubts_.shown()[index]].cell;
    // The mine count may have cleared the free cells, which are not shown.
    if (doubts_.free_risk() == 0 && cell.safe == 0) {
      for (const int other : scene.knowledge.unknown_around(here)) {
        if (!scene.counter.groups().is_free(other)) continue;
        ++safe.count;
        if (best < 0) outlook_.best_safe_cell = other;
      }
    }
    if (cell.safe == 0 || cell.number.tells_nothing == 1) continue;
    ++safe.count;
    safe.none_clears *= 1 - cell.number.clears_any / 2;
    const float promise = cell.number.clears_any + 0.3F * cell.variance_around;
    if (promise > best) outlook_.best_safe_cell = here;
    best = std::max(best, promise);
  }
  outlook_.safe_cells = 0;
  for (const SafeCells& safe : safe_cells_) outlook_.safe_cells += safe.count;
}

BoardFeatures Survey::describe_board(const Scene& scene) const {
  const int free_cells = doubts_.free_in_doubt() ? scene.counter.groups().free_cells() : 0;
  const float free_risk = doubts_.free_risk();
  const auto entropy = static_cast<float>(std::max(0.0, scene.counter.log_layouts()));
  return {
      .stuck = flag(outlook_.safe_cells == 0),
      .free_risk = scaled(free_risk, 0.15F, 0.5F) - 1.4F,
      .free_cells_safe = flag(free_risk == 0),
      .free_mines = scaled(free_risk * std::min(free_cells, 480), 100, 120),
      .free_cells_to_4 = saturating(free_cells, 4),
      .free_cells_to_40 = saturating(free_cells, 40),
      .entropy = scaled(entropy, 200, 260),
      .entropy_to_3 = saturating(entropy, 3),
      .entropy_to_12 = saturating(entropy, 12),
      .entropy_to_50 = saturating(entropy, 50),
  };
}

ZoneFeatures Survey::describe_zone(int index, const BoardFeatures& board) const {
  const Doubts::Zone& zone = doubts_.zones()[index];
  const SafeCells& safe = safe_cells_[index];
  const float free_risk = doubts_.free_risk();
  const float stuck = flag(safe.count == 0);
  const float free_mines = free_risk * zone.free.cells;
  return {
      .board = board,
      .stuck = stuck,
      .safe_up_to_2 = scaled(safe.count, 2, 2),
      .safe_up_to_8 = scaled(safe.count, 4, 8),
      .none_clears = safe.none_clears,
      .least_risk = scaled(zone.least_risk, 0.2F, 1),
      .stuck_risk = scaled(stuck * zone.least_risk, 0.2F, 1),
      .stalled_risk = scaled(safe.none_clears * zone.least_risk, 0.2F, 1),
      .doubtful_cells = 2 * saturating(zone.doubtful_cells, 15),
      .mines_vary = flag(!is_whole(zone.frontier_mines + free_mines)),
      .free_mines = scaled(free_risk * std::min(zone.free.cells, 480), 70, 120),
      .free_cells_to_4 = saturating(zone.free.cells, 4),
      .free_cells_to_20 = saturating(zone.free.cells, 20),
      .free_cells_to_100 = saturating(zone.free.cells, 100),
      .free_edge_cells = scaled(zone.free.edge_cells, 60, 90),
      .free_edge_cells_to_8 = saturating(zone.free.edge_cells, 8),
      .free_corners = scaled(zone.free.corners, 2, 4),
      .stuck_with_corner = stuck * flag(zone.free.corners > 0),
  };
}

}  // namespace arena::strategy
