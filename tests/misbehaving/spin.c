/* Computes for ever. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  for (volatile int going = 1; going;) {
  }
  return 1;
}
