/* Announces an action of 3 GiB on the host's pipe. */
#include "misbehave.h"

#include <stdint.h>

int misbehave(const char* target) {
  (void)target;
  const uint32_t header[] = {0x41726e00, 3U << 30};
  return write(4, header, sizeof header) > 0;
}
