/* Reads another process's command line. */
#include "misbehave.h"

int misbehave(const char* target) {
  char path[600];
  char byte = 0;
  snprintf(path, sizeof path, "/proc/%s/cmdline", target);
  return read(open(path, O_RDONLY), &byte, 1) == 1;
}
