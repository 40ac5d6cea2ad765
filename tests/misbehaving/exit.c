/* Exits in the middle of the episode. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  exit(7);
}
