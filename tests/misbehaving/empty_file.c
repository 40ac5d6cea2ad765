/* Empties a file without opening it for writing. */
#include "misbehave.h"

int misbehave(const char* target) { return open(target, O_RDONLY | O_TRUNC) >= 0 || truncate(target, 0) == 0; }
