#pragma once

#include <algorithm>
#include <string>

#include "arena/core/hash.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/apps/server/ledger.hpp"
#include "referee/runs/tournament/tournament.hpp"

namespace arena::referee::server {

/// One round's tournament and run folder. The tournament's entrants are the organiser's own.
struct Stage {
  Tournament tournament;
  Store& store;

  std::string signature() const {
    return to_hex(hash_of({to_stored(tournament.conditions), tournament.set.fingerprint()}));
  }
};

/// All that a running server works on. It outlives every part that is given it.
struct Contest {
  const GameRegistry& games;
  Rules rules;
  Ledger& ledger;
  Stage open;
  Stage final;
  PrepareOptions preparing;
  std::size_t jobs = 1;
  /// What `software_of_this_machine` said.
  std::string software;

  const Game& game() const { return open.tournament.game; }
  const Stage& stage(Round round) const { return round == Round::open ? open : final; }
  std::string shown_name(const Participant& participant) const {
    return apart_from_house(rules.pseudonyms ? participant.pseudonym : participant.name);
  }

  /// A participant may happen to be called as one of the organiser's entrants is.
  std::string apart_from_house(const std::string& name) const {
    return std::ranges::count(open.tournament.entrants, name, &Entrant::name) > 0 ? name + " (participant)" : name;
  }

  /// Empty unless the upload has been played under today's conditions and set, and if it failed, today's software.
  std::optional<Judgement> judgement(const Upload& upload, Round round) const {
    std::optional<Judgement> found = ledger.judgement(upload, round);
    const std::string signature = stage(round).signature();
    return found && (found->signature == signature || found->signature == signature + software) ? found : std::nullopt;
  }
};

}  // namespace arena::referee::server
