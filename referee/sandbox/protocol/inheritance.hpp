// What a process keeps from the one that started it. Both functions are safe between `vfork` and `exec`.
#pragma once

namespace arena::host {

/// Closes `first` and every descriptor above it. Sets `errno` if it cannot.
bool close_from(int first);

/// The flags of `personality`, or -1 where the machine does not tell.
int current_persona();

}  // namespace arena::host
