#pragma once

namespace arena::micromouse::champion {

/// What is known at a point of the chart. The values are the wall model's inputs.
enum class Mark : unsigned char { blank = 0, open = 1, wall = 2, goal = open, outside = wall };

/// The model looks this many half cells from an edge, by Manhattan distance.
inline constexpr int model_reach = 5;

/// The odds that an unseen edge is open, from the marks around it. `across` and `along` are the offsets in the chart
/// of half a cell through the edge and beside it.
float odds_of_opening(const Mark* edge, int across, int along);

}  // namespace arena::micromouse::champion
