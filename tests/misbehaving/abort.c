/* Aborts, as a failed assertion does. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  abort();
}
