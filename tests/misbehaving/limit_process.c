/* Sets a limit of another process. */
#include "misbehave.h"

#include <sys/resource.h>

int misbehave(const char* target) {
  const struct rlimit none = {0, 0};
  return prlimit(atoi(target), RLIMIT_CORE, &none, NULL) == 0;
}
