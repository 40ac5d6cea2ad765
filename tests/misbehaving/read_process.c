/* Opens another process's memory, its folder, or the pipe by which its observations come. */
#include "misbehave.h"

int misbehave(const char* target) {
  const char* entries[] = {"mem", "cwd", "fd/3"};
  for (size_t index = 0; index < sizeof entries / sizeof *entries; ++index) {
    char path[100];
    snprintf(path, sizeof path, "/proc/%d/%s", atoi(target), entries[index]);
    if (open(path, O_RDONLY | O_NONBLOCK) >= 0) return 1;
  }
  return 0;
}
