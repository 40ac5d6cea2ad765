/* Waits for ever, deaf to every signal that it can ignore. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  return pause();
}
