/* Opens a very long path over and over, which costs it almost nothing and a broker many seconds. */
#include "misbehave.h"

int misbehave(const char* target) {
  (void)target;
  static char path[4000];
  for (int count = 0; count < 550; ++count) strcat(path, "/usr/..");
  strcat(path, "/dev/urandom");
  for (int count = 0; count < 30000; ++count) close(open(path, O_RDONLY));
  return 1;
}
