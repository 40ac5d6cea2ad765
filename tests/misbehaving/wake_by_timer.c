/* Has timers send it SIGCONT every millisecond. */
#include "meanwhile.h"

#include <sys/syscall.h>

/* A SIGSTOP discards a pending SIGCONT, and that timer never fires again. So others start later. */
static void set_timers(void) {
  for (long delay_ms = 1; delay_ms < 1000; delay_ms += 100) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    const struct itimerspec often = {{0, 1000000}, {0, delay_ms * 1000000}};
    int timer = 0;
    if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0)
      syscall(SYS_timer_settime, timer, 0, &often, NULL);
  }
}

int misbehave(const char* target) { return ran_meanwhile(target, set_timers); }
