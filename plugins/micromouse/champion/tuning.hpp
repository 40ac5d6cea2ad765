#pragma once

#include "constants.hpp"

namespace arena::micromouse::champion {

/// How the planner weighs one stop against another.
struct Style {
  /// Steps charged for each unit of an unseen edge's doubt, on the way to a stop.
  float caution = 0;
  /// A stop loses this share of its appeal for each step that it takes to get there.
  float impatience = 0;
  /// And gains this share for each step between it and the start: what lies nearer can wait for the way home.
  float outward = 0;
  /// Appeal is worth to this power.
  float greed = 1;
  /// The very next stop is the only certain one, and counts this many times.
  float next_stop = 1;
};

struct Tuning : Constants {
  using Constants::Constants;

  /// Steps charged for each unit of doubt, on routes from the start and to the goal.
  float route_caution = read("route_caution", 1.5);
  /// Sight passes an unseen edge with its chance to this power.
  float haze = read("haze", 0.75);

  /// While no goal is known. No place is favoured, so nothing draws the mouse outward.
  Style search{.caution = read("search_caution", 0.42),
               .impatience = read("search_impatience", 0.34),
               .greed = read("search_greed", 1.24)};
  /// A cell that four untried 2x2 blocks cover is worth this much more than the 1 of any untried cell.
  float block_worth = read("search_block_worth", "block_worth", 10);
  /// A goal is often a room. A block's worth is multiplied by these for each opening and each wall that has been seen
  /// inside it, and for each on its rim.
  float room_floor = read("search_room_floor", 1.8);
  float room_partition = read("search_room_partition", 0.05);
  float room_door = read("search_room_door", 0.4);
  float room_wall = read("search_room_wall", 1.5);
  /// The worth of seeing an edge inside an untried block of which nothing is known, on its rim, and anywhere.
  float floor_look = read("search_floor_look", 0.7);
  float wall_look = read("search_wall_look", 0.1);
  float edge_worth = read("search_edge_worth", "edge_worth", 0.04);

  /// While no route to the goal is known.
  Style approach{.caution = read("approach_caution", 1.3),
                 .impatience = read("approach_impatience", 0.321),
                 .outward = read("approach_outward", 0.28),
                 .greed = read("approach_greed", 0.527),
                 .next_stop = read("approach_next_stop", 1.42)};
  /// A stop loses this share of its appeal for each step between it and the goal.
  float goalward = read("goalward", 0.146);
  /// An edge loses this share of its worth for each step by which the best route through it trails the best of all.
  float rivalry = read("rivalry", 0.393);
  /// And gains this share for each unit of its doubt, since a look there is the likeliest to rule a route out.
  float curiosity = read("curiosity", 1);

  /// While looking for a shorter route than the best known.
  Style refine{.caution = read("refine_caution", 0.718),
               .impatience = read("refine_impatience", 0.387),
               .outward = read("refine_outward", 0.122),
               .greed = read("refine_greed", 0.836),
               .next_stop = read("refine_next_stop", 1.17)};
  /// Scales the odds of an opening in imagined mazes.
  float optimism = read("optimism", 0.965);
  /// A shortcut is worth its saving to the first power, over the number of its unseen edges to the second.
  float saving_power = read("saving_power", 0.74);
  float sharing_power = read("sharing_power", 0.761);
  /// Scales the worth of trying whether a hidden goal extends to a nearer cell.
  float suspect_worth = read("search_suspect_worth", "suspect_worth", 4.5);
  /// The worth that a stop must offer for each step that it adds to the way home.
  float detour_price = read("detour_price", 0.973);
};

}  // namespace arena::micromouse::champion
