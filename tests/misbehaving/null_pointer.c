/* Prints, and then writes through a null pointer. */
#include "misbehave.h"

int misbehave(const char* target) {
  printf("last words");
  *(volatile char*)strchr(target, '\1') = 1;
  return 1;
}
