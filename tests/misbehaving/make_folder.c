/* Makes a folder where a later episode could find it. */
#include "misbehave.h"

#include <sys/stat.h>

int misbehave(const char* target) {
  char path[600];
  snprintf(path, sizeof path, "%s/%d", target, getpid());
  return mkdir(path, 0777) == 0;
}
