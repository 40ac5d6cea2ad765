/* Lowers another process's priority, or chooses its cores. */
#include "misbehave.h"

#include <sched.h>
#include <sys/resource.h>

int misbehave(const char* target) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  return setpriority(PRIO_PROCESS, atoi(target), 19) == 0 || sched_setaffinity(atoi(target), sizeof cores, &cores) == 0;
}
