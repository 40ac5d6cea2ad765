/* Each C file here is one misbehaviour. It is linked with as_plugin.c or as_program.c, which read what to do from a
 * file of two lines: when ("load" or "act"), and the target, which is always something that the test made. */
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

#endif
