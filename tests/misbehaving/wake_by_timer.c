/* Has a timer send it SIGCONT every millisecond. */
#include "meanwhile.h"

#include <sys/syscall.h>

static void set_timer(void) {
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
  const struct itimerspec often = {{0, 1000000}, {0, 1000000}};
  int timer = 0;
  if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0)
    syscall(SYS_timer_settime, timer, 0, &often, NULL);
}

int misbehave(const char* target) { return ran_meanwhile(target, set_timer); }
