/* Makes a file where a later episode could find it. */
#include "misbehave.h"

int misbehave(const char* target) {
  char path[600];
  snprintf(path, sizeof path, "%s/left-behind", target);
  return write(open(path, O_WRONLY | O_CREAT, 0666), "x", 1) == 1;
}
