/* Renames a file that is not its own, and puts it back. */
#include "misbehave.h"

int misbehave(const char* target) {
  char path[600];
  snprintf(path, sizeof path, "%s.moved", target);
  return rename(target, path) == 0 && rename(path, target) == 0;
}
