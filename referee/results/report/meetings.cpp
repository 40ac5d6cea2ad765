#include "referee/results/report/meetings.hpp"

#include <algorithm>
#include <unordered_map>

#include "arena/core/mapped.hpp"
#include "arena/core/ranking.hpp"

namespace arena::referee {
namespace {

/// For each of the store's entrants, its row in the standings.
std::vector<std::size_t> standings_rows(const Store& store, const Standings& standings) {
  std::unordered_map<std::int64_t, std::size_t> by_id;
  for (const Standing& row : standings.rows) by_id.emplace(row.entrant.id, by_id.size());
  return mapped(store.entrants(), [&](const StoredEntrant& entrant) { return by_id.at(entrant.id); });
}

/// Rivals who meet again play nothing new, so their table is that of their first pairing.
std::size_t first_pairing_like(const Store& store, std::size_t pairing) {
  return store.chair_of(store.pairings()[pairing].hands.front()).pairing;
}

/// The pairings that have matches of their own: the last round first, and in a round those of the best entrants.
std::vector<std::size_t> tables_by_interest(const Store& store, const std::vector<std::size_t>& rows) {
  const std::vector<Pairing>& pairings = store.pairings();
  std::vector<std::size_t> tables;
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    if (!pairings[index].is_bye() && first_pairing_like(store, index) == index) tables.push_back(index);
  }
  std::ranges::stable_sort(tables, {}, [&](std::size_t index) {
    std::size_t ranks = 0;
    for (const std::size_t player : pairings[index].players) ranks += rows[player];
    return std::pair(SIZE_MAX - pairings[index].round, ranks);
  });
  return tables;
}

/// For each pairing, how often each of its players finished ahead of each: a square, row by row.
std::vector<std::vector<std::size_t>> count_leads(const Store& store, std::size_t seats) {
  std::vector<std::vector<std::size_t>> leads(store.pairings().size(), std::vector<std::size_t>(seats * seats));
  const auto add = [&](const Slot& /*slot*/, std::size_t index, std::size_t rotation, std::span<const Record> records) {
    if (!std::ranges::all_of(records, &Record::counts)) return;
    const Pairing& pairing = store.pairings()[index];
    for (std::size_t seat = 0; seat < seats; ++seat) {
      for (std::size_t rival = 0; rival < seats; ++rival) {
        if (points_against(records[seat].outcome, records[rival].outcome) < 1) continue;
        ++leads[index][pairing.place_at(rotation, seat) * seats + pairing.place_at(rotation, rival)];
      }
    }
  };
  store.scan_matches(Depth::score, add);
  return leads;
}

/// As [round, table, winner]; a bye has no table, and a table has no winner until all its matches are played.
JsonText rounds_json(const Store& store, const Standings& standings, const std::vector<std::size_t>& rows,
                     const std::vector<std::size_t>& tables) {
  const std::vector<Pairing>& pairings = store.pairings();
  std::vector<std::size_t> table_of(pairings.size());
  for (std::size_t table = 0; table < tables.size(); ++table) table_of[tables[table]] = table;
  JsonText rounds = JsonText::array();
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    const Pairing& pairing = pairings[index];
    const PairingScore& score = standings.pairing_scores[index];
    const bool decided = pairing.is_bye() || score.matches == standings.instances * standings.run.plan.seats;
    rounds.push(JsonText::array({pairing.round,
                                 pairing.is_bye() ? JsonText() : JsonText(table_of[first_pairing_like(store, index)]),
                                 decided ? JsonText(rows[winner_of(pairing, score)]) : JsonText()}));
  }
  return rounds;
}

}  // namespace

GridRows add_meetings(Page& page, const Store& store, const Standings& standings) {
  const std::size_t seats = standings.run.plan.seats;
  const std::vector<std::size_t> rows = standings_rows(store, standings);
  const std::vector<std::size_t> tables = tables_by_interest(store, rows);
  const std::vector<std::vector<std::size_t>> leads = count_leads(store, seats);

  GridRows grid{.seats = seats};
  JsonText listed = JsonText::array();
  for (const std::size_t index : tables) {
    const Pairing& pairing = store.pairings()[index];
    const PairingScore& score = standings.pairing_scores[index];
    const auto players = mapped(pairing.players, [&](std::size_t player) { return rows[player]; });
    listed.push(JsonText::array({players, score.points, score.matches, leads[index]}));
    for (std::size_t hand = 0; hand < pairing.hands.size(); ++hand) {
      const std::size_t owner = rows[pairing.player_at(hand / seats, hand % seats)];
      grid.entrants.push_back({.id = pairing.hands[hand], .name = standings.rows[owner].entrant.name});
      grid.owners.push_back(owner);
    }
  }
  const bool has_rounds = standings.run.plan.is_adaptive();
  const JsonText rounds = has_rounds ? rounds_json(store, standings, rows, tables) : JsonText::array();
  page.add_packed("meetings", JsonText::object({{"tables", listed}, {"rounds", rounds}}));
  return grid;
}

}  // namespace arena::referee
