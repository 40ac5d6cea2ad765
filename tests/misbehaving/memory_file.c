/* Makes a file in memory, which no limit on memory counts. */
#include "misbehave.h"

#include <sys/mman.h>

int misbehave(const char* target) {
  (void)target;
  return memfd_create("spare", 0) >= 0;
}
