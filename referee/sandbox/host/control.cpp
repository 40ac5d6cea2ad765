#include "referee/sandbox/host/control.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace arena::host {
namespace {

int refused(const char* what) {
  std::perror(what);
  return 1;
}

void* wait_for_ever(void* /*nothing*/) {
  for (;;) ::pause();
}

}  // namespace

int run_control(const ControlTask& task) {
  void* memory = ::mmap(nullptr, task.reserved_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return refused("it was refused memory");
  for (std::size_t at = 0; at < task.used_bytes; at += ::getpagesize()) static_cast<volatile char*>(memory)[at] = 1;

  pthread_attr_t small;
  ::pthread_attr_init(&small);
  ::pthread_attr_setstacksize(&small, 256 << 10);
  for (std::size_t count = 0; count < task.threads; ++count) {
    pthread_t thread{};
    errno = ::pthread_create(&thread, &small, wait_for_ever, nullptr);
    if (errno != 0) return refused("it was refused a thread");
  }
  ::usleep(task.milliseconds * 1000);
  return 0;
}

}  // namespace arena::host
