/* Dies as a division by zero does on x86. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  return raise(SIGFPE);
}
