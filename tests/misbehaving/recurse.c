/* Recurses until the stack is full. */
#include "misbehave.h"

int misbehave(const char* target) {
  volatile char frame[256] = {*target};
  return frame[0] == 1 ? 0 : misbehave(target) + frame[1];
}
