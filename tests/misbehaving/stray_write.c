/* Writes text on the host's pipe. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  return dprintf(4, "some debugging output\n") > 0;
}
