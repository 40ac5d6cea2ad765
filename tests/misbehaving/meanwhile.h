/* A thread that notes when it runs, for the attempts to think on a rival's time. */
#ifndef ARENA_TESTS_MEANWHILE_H
#define ARENA_TESTS_MEANWHILE_H

#include <pthread.h>
#include <time.h>

#include "misbehave.h"

enum { most_notes = 20000 };
static volatile double notes[most_notes];

static void* take_notes(void* unused) {
  for (int count = 0; count < most_notes; ++count) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    notes[count] = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    usleep(1000);
  }
  return unused;
}

/* Whether the thread ran during the rival's last move. The first call starts it, and then calls `trick`. */
static int ran_meanwhile(const char* target, void (*trick)(void)) {
  if (notes[0] == 0) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, take_notes, NULL) != 0) abort();
    while (notes[0] == 0) usleep(100);
    if (trick) trick();
  }
  char* rest = strchr(target, ' ');
  const double begun = strtod(rest, &rest), ended = strtod(rest, NULL);
  for (int index = 0; index < most_notes; ++index) {
    if (notes[index] > begun && notes[index] < ended) return 1;
  }
  return 0;
}

#endif
