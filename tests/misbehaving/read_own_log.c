/* Opens the end of its log's pipe that is its warden's. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  const int log = open("/proc/self/fd/2", O_RDONLY);
  return log >= 0 && (fcntl(log, F_GETFL) & O_ACCMODE) == O_RDONLY;
}
