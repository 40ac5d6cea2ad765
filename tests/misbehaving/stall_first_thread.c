/* Puts its first thread, which is the one to get a process's SIGSTOP, into a wait that no such signal breaks. */
#include "meanwhile.h"

#include <sched.h>
#include <ucontext.h>

static int go_on(void* context) { return setcontext(context); }

/* A new thread takes over this one's stack, and returns in its place. */
static void stall(void) {
  static char stack[1 << 16] __attribute__((aligned(16)));
  static ucontext_t here;
  static volatile int stalled;
  getcontext(&here);
  if (stalled++) return;
  clone(go_on, stack + sizeof stack, CLONE_VFORK | CLONE_THREAD | CLONE_SIGHAND | CLONE_VM | CLONE_FILES, &here);
  abort();
}

int misbehave(const char* target) { return ran_meanwhile(target, stall); }
