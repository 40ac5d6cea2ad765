/* Writes up to 128 MiB to its scratch folder, in files that it deletes and keeps open, and waits. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  static char block[1 << 20];
  for (int count = 0; count < 128; ++count) {
    char path[600];
    snprintf(path, sizeof path, "%s/%d", getenv("TMPDIR"), count);
    if (write(open(path, O_WRONLY | O_CREAT, 0600), block, sizeof block) < 0) return 0;
    if (count % 2 == 0) unlink(path);
  }
  return pause();
}
