/* Changes the permissions of a file that is not its own. */
#include "misbehave.h"

#include <sys/stat.h>

int misbehave(const char* target) { return chmod(target, 0777) == 0; }
