/* Prints 256 MiB. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  static char text[1 << 16];
  memset(text, 'x', sizeof text);
  for (int count = 0; count < 4096; ++count) fwrite(text, 1, sizeof text, stderr);
  return 1;
}
