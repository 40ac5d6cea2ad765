#include "referee/apps/server/board.hpp"

#include <fmt/core.h>

#include <set>

#include "referee/apps/server/final.hpp"
#include "referee/apps/server/portfolio.hpp"
#include "referee/results/standings/formats.hpp"

namespace arena::referee::server {
namespace {

/// One who keeps running out of time would make every rival wait for that.
bool is_fit_to_meet(const Standing& row) {
  constexpr std::size_t matches_for_each_timeout = 20;
  return row.count(Verdict::time_limit) * matches_for_each_timeout <= row.episodes;
}

std::vector<Rung> rungs_of(const Standings& standings, const std::map<std::int64_t, Participant>& owners) {
  constexpr double usual_rating = 1500;
  std::vector<Rung> rungs;
  for (const Standing& row : standings.rows) {
    const auto owner = owners.find(row.entrant.id);
    if (owner != owners.end() && !is_fit_to_meet(row)) continue;
    rungs.push_back(
        {row.entrant.id, owner != owners.end() ? owner->second.id : 0, row.rating ? row.rating->elo : usual_rating});
  }
  return rungs;
}

}  // namespace

Board::Listing Board::listing(const Stage& stage, std::optional<Moment> as_of) const {
  const Ledger& ledger = contest_.ledger();
  Listing listing{stage.house_appearances()};
  const auto is_judged = [&](const Upload& upload) { return contest_.judgement(upload).has_value(); };
  for (const Upload& entry : all_entries(ledger, contest_.due_dates(), as_of, is_judged)) {
    // On a ladder it would only give away wins.
    if (contest_.is_ladder() && entry.builds == false) continue;
    listing.appearances.push_back(ledger.appearance(entry, stage.name()).value());
    listing.owners[listing.appearances.back().entrant] = ledger.participant(entry.participant);
  }
  if (contest_.is_ladder()) add_former_entries(listing);
  return listing;
}

void Board::add_former_entries(Listing& listing) const {
  const Ledger& ledger = contest_.ledger();
  std::set<std::int64_t> seen;
  for (const Appearance& appearance : listing.appearances) seen.insert(appearance.entrant);
  for (std::size_t index = 0; index < listing.appearances.size(); ++index) {
    for (const std::int64_t rival : std::vector(listing.appearances[index].rivals)) {
      if (!seen.insert(rival).second) continue;
      const std::optional<Upload> former = ledger.appearing_as(rival, "");
      if (former && contest_.judgement(*former)) listing.appearances.push_back(ledger.appearance(*former, "").value());
    }
  }
}

std::vector<StoredEntrant> Board::name_and_list(const Stage& stage, std::vector<StoredEntrant>& entrants,
                                                const std::map<std::int64_t, Participant>& owners) const {
  std::vector<StoredEntrant> listed = stage.house();
  for (StoredEntrant& entrant : entrants) {
    const auto owner = owners.find(entrant.id);
    if (owner == owners.end()) continue;
    entrant.name = contest_.shown_name(owner->second);
    listed.push_back(entrant);
  }
  return listed;
}

Standings Board::standings_of(const Listing& listing) const {
  const Stage& stage = contest_.stages().front();
  Store store = stage.reader();
  Cast cast(store, listing.appearances);
  const std::vector<StoredEntrant> listed = name_and_list(stage, cast.entrants, listing.owners);
  store.set_entrants(cast.entrants, cast.pairings);
  return compute_standings(stage.game(), store, listed);
}

std::optional<std::string> Board::final_table(const Phase& phase) {
  const Stage& stage = contest_.final();
  const Finalists finalists(contest_, phase);
  std::map<std::int64_t, Participant> owners;
  std::vector<StoredEntrant> entrants;
  std::string inputs = finalists.signature;
  for (const auto& [entry, judgement] : finalists.entries) {
    if (!judgement) continue;
    const Participant& owner = owners[judgement->entrant] = contest_.ledger().participant(entry.participant);
    entrants.push_back({.id = judgement->entrant, .confined = contest_.is_confined()});
    inputs += fmt::format("\n{} {}", judgement->entrant, owner.name);
  }
  const std::vector<StoredEntrant> listed = name_and_list(stage, entrants, owners);
  if (!contest_.is_ladder()) stage.store().set_entrants(listed);
  if (phase.open || !finalists.have_played() || (contest_.is_ladder() && entrants.empty())) return std::nullopt;
  if (inputs == last_final_.first) return last_final_.second;

  Store store = stage.reader();
  std::vector<StoredEntrant> roster = store.entrants();
  name_and_list(stage, roster, owners);
  store.set_entrants(roster, store.pairings());
  Standings standings = compute_standings(stage.game(), store, listed);
  standings.skipped.clear();
  last_final_ = {inputs, standings_json(standings)};
  return last_final_.second;
}

void Board::refresh() {
  const Phase phase = contest_.phase();
  Listing live;
  for (const Stage& stage : contest_.stages()) {
    live = listing(stage, std::nullopt);
    Store store = stage.reader();
    const Cast cast(store, live.appearances);
    stage.store().set_entrants(cast.entrants, cast.pairings);
  }
  const auto tables = std::make_shared<Tables>();
  if (!contest_.rules().is_assignment) {
    const Listing open = phase.frozen_at ? listing(contest_.stages().front(), phase.frozen_at) : live;
    const Standings standings = standings_of(open);
    tables->open = standings_json(standings);
    tables->live = phase.frozen_at ? standings_json(standings_of(live)) : tables->open;
    tables->final = final_table(phase);
    if (contest_.is_ladder()) tables->rungs = rungs_of(standings, open.owners);
  }
  const std::scoped_lock lock(mutex_);
  tables_ = tables;
}

std::shared_ptr<const Board::Tables> Board::tables() const {
  const std::scoped_lock lock(mutex_);
  return tables_;
}

}  // namespace arena::referee::server
