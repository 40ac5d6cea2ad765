#pragma once

#include <cstddef>

namespace arena::host {

/// An agent that is known to be good: it reserves `reserved` bytes, uses `used` of them, runs `threads` threads, and
/// lives on for a while. Returns an exit status, and prints what it was refused.
int run_control(std::size_t reserved, std::size_t used, std::size_t threads, unsigned long milliseconds);

}  // namespace arena::host
