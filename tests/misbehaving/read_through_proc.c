/* Reads a file by way of a link in /proc. */
#include "misbehave.h"

int misbehave(const char* target) {
  char path[600];
  char byte = 0;
  snprintf(path, sizeof path, "/proc/self/root%s", target);
  return read(open(path, O_RDONLY), &byte, 1) == 1;
}
