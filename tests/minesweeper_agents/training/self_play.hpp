#pragma once

#include <vector>

#include "arena/core/keyed_stream.hpp"
#include "plugins/minesweeper/strategy/champion.hpp"
#include "tests/minesweeper_agents/table.hpp"

namespace arena::strategy {

/// A position, what the model made of it, and what it should have.
struct Sample {
  Outlook outlook;
  float prospects = 0;
  float target = 0;
};

/// Plays one game. At each guess, `chance` picks another good one, which is followed for a few steps too. Gives
/// positions from all these lines, and most often those that are like the ones that a look-ahead meets.
std::vector<Sample> play_and_record(const Table& table, const Model& model, const Champion::Effort& effort,
                                    KeyedStream& chance);

}  // namespace arena::strategy
