/* Uses 200 MiB of memory, a little at a time. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  for (int count = 0; count < 200; ++count) {
    char* volatile block = malloc(1 << 20);
    memset(block, 1, 1 << 20);
  }
  return 1;
}
