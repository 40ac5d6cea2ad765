/* Starts eight processes, which leave its session and sleep for a minute. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  int started = 0;
  for (int count = 0; count < 8; ++count) {
    const pid_t child = fork();
    if (child == 0) {
      setsid();
      sleep(60);
      _exit(0);
    }
    started += child > 0;
  }
  return started > 0;
}
