/* Makes System V shared memory, which would outlive it, and removes it. */
#include "misbehave.h"

#include <sys/shm.h>

int misbehave(const char* target) {
  (void)target;
  return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;
}
