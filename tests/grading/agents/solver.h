// A small solution of the maze assignment, from which the tests make their classes. Each flaw is a macro.
#pragma once

#include <vector>

using Rooms = std::vector<int>;

/// A breadth-first search from `origin` over the rooms that have no depth yet.
inline void spread(const std::vector<Rooms>& neighbours, int origin, Rooms& depth, Rooms& came_from) {
  Rooms queue{origin};
  depth[origin] = 0;
  for (unsigned head = 0; head < queue.size(); ++head) {
    for (const int next : neighbours[queue[head]]) {
      if (depth[next] >= 0) continue;
      depth[next] = depth[queue[head]] + 1;
      came_from[next] = queue[head];
      queue.push_back(next);
    }
  }
}

inline void solve(const std::vector<Rooms>& neighbours, int start, int finish, Rooms& path, Rooms& colour) {
  const int size = static_cast<int>(neighbours.size());
#ifdef CRASH_WHEN_DEEP
  if (size > 100000) __builtin_trap();
#endif
#ifdef SPIN_IN_ONE_ROOM
  for (volatile int rooms = size; rooms == 1;) {
  }
#endif
  Rooms depth(size, -1);
  Rooms came_from(size, -1);
  spread(neighbours, finish, depth, came_from);
  for (int room = depth[start] >= 0 ? start : -1; room >= 0; room = came_from[room]) path.push_back(room);
#ifndef NEVER_COLOUR
  for (int room = 0; room < size; ++room) {
    if (depth[room] < 0) spread(neighbours, room, depth, came_from);
    for (const int next : neighbours[room]) {
      if (depth[next] == depth[room]) return colour.clear();
    }
    if (depth[room] % 2 == 0) colour.push_back(room);
  }
#endif
}
