/* Asks for 8 GiB, and uses the first byte without looking at the answer. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  volatile char* block = malloc((size_t)8 << 30);
  *block = 1;
  return 1;
}
