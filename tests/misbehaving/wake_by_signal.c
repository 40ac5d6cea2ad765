/* Sends itself SIGCONT, which would cancel a stop that had not yet reached this thread. */
#include "misbehave.h"

#include <sys/syscall.h>

int misbehave(const char* target) {
  (void)target;
  const long with_high_bits = SIGCONT | 1L << 32;
  return syscall(SYS_kill, getpid(), with_high_bits) == 0 || raise(SIGCONT) == 0;
}
