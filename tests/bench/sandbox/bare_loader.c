/* The baseline for a fresh episode: the least that a program can do to load a plugin. */
#include <dlfcn.h>
#include <unistd.h>

int main(int count, char** words) { _exit(count == 2 && dlopen(words[1], RTLD_NOW) ? 0 : 1); }
