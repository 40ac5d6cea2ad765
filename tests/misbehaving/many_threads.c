/* Starts 400 threads with small stacks, and waits. */
#include "misbehave.h"

#include <pthread.h>

static void* wait_for_ever(void* unused) {
  pause();
  return unused;
}

int misbehave(const char* target) {
  (void)target;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 64 << 10);
  pthread_t thread;
  for (int count = 0; count < 400; ++count) pthread_create(&thread, &small, wait_for_ever, NULL);
  return pause();
}
