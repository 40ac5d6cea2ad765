/* Sends another process a signal that does no harm. */
#include "misbehave.h"

int misbehave(const char* target) { return kill(atoi(target), SIGWINCH) == 0; }
