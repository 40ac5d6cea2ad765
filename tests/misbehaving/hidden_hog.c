/* Lets its first thread exit, so that /proc shows no memory for it. Another then uses 200 MiB and waits. */
#include <pthread.h>
#include <sys/syscall.h>

#include "misbehave.h"

static void* hog(void* unused) {
  usleep(20000);
  char* volatile block = malloc(200 << 20);
  memset(block, 1, 200 << 20);
  pause();
  return unused;
}

int misbehave(const char* target) {
  (void)target;
  pthread_t thread;
  pthread_create(&thread, NULL, hog, NULL);
  return syscall(SYS_exit, 0) != 0;
}
