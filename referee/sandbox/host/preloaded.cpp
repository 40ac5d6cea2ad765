// libarena-stack.so, which is preloaded into a program that has no host.
#include "referee/sandbox/host/stack_teller.hpp"

namespace {

[[gnu::constructor]] void before_main() { arena::host::tell_stack_when_asked(""); }

}  // namespace
