/* Lists a folder that is not its own. */
#include "misbehave.h"

#include <dirent.h>

int misbehave(const char* target) {
  DIR* folder = opendir(target);
  return folder && readdir(folder);
}
