#pragma once

#include "referee/runs/store/record.hpp"
#include "referee/runs/store/run_info.hpp"
#include "referee/runs/tournament/entrant.hpp"

namespace arena::referee {

/// Plays one episode to its end. Whatever the agent does becomes a verdict, and our own errors, and the
/// machine's if they last, become `referee_error`.
Record play_episode(const Game& game, const Instance& instance, const Conditions& conditions, const Entrant& entrant,
                    Worker& worker);

/// The record of an agent that fails so before its first action.
Record forfeit_episode(const Game& game, const Instance& instance, const Conditions& conditions, const Fault& fault);

}  // namespace arena::referee
