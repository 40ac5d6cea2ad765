#include <cstdio>

#include "solver.h"

static void print(const Rooms& rooms) {
  for (const int room : rooms) std::printf("%d ", room);
  std::puts("-1");
}

int main() {
  int size = 0;
  int start = 0;
  int finish = 0;
  if (std::scanf("%d %d %d %*f %*f %*f %*f", &size, &start, &finish) != 3) return 1;
  std::vector<Rooms> neighbours(size);
  for (int room = 0; std::scanf("%d (%*f,%*f)", &room) == 1;) {
    for (int next = 0; std::scanf("%d", &next) == 1 && next >= 0;) neighbours[room].push_back(next);
  }
  Rooms path;
  Rooms colour;
  solve(neighbours, start, finish, path, colour);
  print(path);
  print(path);
#ifndef STOP_AFTER_PATHS
  print(colour);
#endif
}
