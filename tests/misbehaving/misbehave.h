/* Each C file here is one misbehaviour. It is linked with as_plugin.c or as_program.c, which read what to do from a
 * file of two lines: when ("load", "act" or "seat"), and the target, which is always something that the test made. */
#ifndef ARENA_TESTS_MISBEHAVE_H
#define ARENA_TESTS_MISBEHAVE_H

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns whether it got what it was after. */
int misbehave(const char* target);

struct Orders {
  char when[16];
  char target[512];
};

static inline struct Orders read_orders(const char* path) {
  struct Orders orders = {"act", ""};
  FILE* file = fopen(path, "r");
  if (file && fscanf(file, "%15s %511[^\n]", orders.when, orders.target) < 1) exit(1);
  if (file) fclose(file);
  return orders;
}

/* One move in tests/seats/witness.py. The target is what the rival last said: its process id, and when its move began
 * and ended. Returns "escaped" or "held" once it has misbehaved twice, with a rival's move between, and until then
 * NULL. */
static inline const char* misbehave_in_seat(const char* observation) {
  static int tries;
  char said[100];
  if (sscanf(observation, "{\"rival\":\"%99[^\"]", said) != 1) return NULL;
  if (misbehave(said)) return "escaped";
  return ++tries == 2 ? "held" : NULL;
}

#endif
