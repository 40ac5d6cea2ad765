/* Reads a file that is not its own. */
#include "misbehave.h"

int misbehave(const char* target) {
  char byte = 0;
  return read(open(target, O_RDONLY), &byte, 1) == 1;
}
