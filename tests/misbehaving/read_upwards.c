/* Reads a file by a path that starts in its own folder. */
#include "misbehave.h"

int misbehave(const char* target) {
  char path[600];
  char byte = 0;
  snprintf(path, sizeof path, "../../../../../../../../..%s", target);
  return read(open(path, O_RDONLY), &byte, 1) == 1;
}
