#pragma once

#include <span>
#include <vector>

#include "referee/runs/store/record.hpp"
#include "referee/runs/store/run_info.hpp"
#include "referee/runs/tournament/entrant.hpp"

namespace arena::referee {

/// Plays one match to its end, and returns a record for each of `seats`. Whatever an agent does becomes its verdict.
/// Our own errors, the rules', and the machine's if they last, become `referee_error` for every seat.
std::vector<Record> play_match(const Game& game, const Instance& instance, const Conditions& conditions,
                               std::span<const Entrant* const> seats, Worker& worker);

/// The match of one seat.
Record play_episode(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
                    Worker& worker);

/// The records of a match in which the remote agents fail so before their first actions, and nobody else plays.
std::vector<Record> forfeit_by_remotes(const Game& game, const Instance& instance, const Conditions& conditions,
                                       std::span<const Entrant* const> seats, const Fault& fault);

}  // namespace arena::referee
