#pragma once

#include <string>

#include "arena/core/keyed_stream.hpp"
#include "arena/maze/maze_file.hpp"

namespace arena::games::maze {

inline const std::string nine_rooms = R"(9
0
8
0 2 0 2
0 (0,0)  1 -1
1 (1,0)  0 2 4 -1
2 (2,0)  1 -1
3 (0,1)  4 6 -1
4 (1,1)  3 5 1 -1
5 (2,1)  4 -1
6 (0,2)  3 7 -1
7 (1,2)  6 8 -1
8 (2,2)  7 -1
)";
inline const std::string nine_rooms_answer = "0 1 4 3 6 7 8 -1\n0 1 4 3 6 7 8 -1\n0 2 4 6 8 -1\n";

inline Maze maze_from(const std::string& text) { return read_maze(SourceFile("maze.txt", text)); }

inline KeyedStream stream(int seed) { return KeyedStream(hash_of({std::to_string(seed)})); }

/// Any graph of up to `most` rooms, loops and scattered coordinates included.
inline Maze random_graph(KeyedStream& random, int most) {
  const int size = random.between(1, most);
  std::vector<Point> places;
  std::vector<Hallway> hallways;
  for (Room room = 0; room < size; ++room) {
    places.push_back({random.between(-4, 4) / 3.0, random.between(-4, 4) * 0.7});
    for (Room other = 0; other <= room; ++other) {
      if (random.one_in(other == room ? 30 : 2)) hallways.push_back({room, other});
    }
  }
  random.shuffle(hallways);
  const Room start = random.between(0, size - 1);
  return make_maze(places, hallways, start, random.between(0, size - 1));
}

}  // namespace arena::games::maze
