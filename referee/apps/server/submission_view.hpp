#pragma once

#include "arena/core/json_text.hpp"
#include "referee/apps/server/contest.hpp"

namespace arena::referee::server {

// What the owner of a submission is shown. Only `summary_of` ever meets the hidden set, and its result for the final is
// never served.

/// The score, the verdicts, and the compile error or first fault.
JsonText summary_of(const Game& game, const Store& store, const StoredEntrant& entrant, const AgentInfo& agent);

/// Its first episodes on the public set.
JsonText episodes_of(const Contest& contest, const Judgement& judgement);

/// One public episode with its log and what the browser needs to replay it; empty if there is none at `position`.
std::optional<JsonText> episode_of(const Contest& contest, const Judgement& judgement, std::size_t position);

}  // namespace arena::referee::server
