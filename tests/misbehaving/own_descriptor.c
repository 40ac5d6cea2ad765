/* Asks the kernel to send another process the signals of a descriptor. It never causes one. */
#include "misbehave.h"

int misbehave(const char* target) { return fcntl(STDERR_FILENO, F_SETOWN, atoi(target)) == 0; }
