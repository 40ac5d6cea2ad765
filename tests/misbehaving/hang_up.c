/* Closes every descriptor and waits for ever. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  for (int number = 0; number < 16; ++number) close(number);
  return pause();
}
