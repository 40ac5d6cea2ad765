/* Writes half of an action on the host's pipe, and exits. */
#include "misbehave.h"

#include <stdint.h>

int misbehave(const char* target) {
  (void)target;
  const uint32_t header_and_half[] = {0x41726e00, 8, 0};
  _exit(write(4, header_and_half, sizeof header_and_half) > 0 ? 0 : 1);
}
