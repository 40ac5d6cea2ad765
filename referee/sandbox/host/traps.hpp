#pragma once

#include <string_view>

#include "referee/sandbox/protocol/frames.hpp"

namespace arena::host {

/// Writes a frame to the referee, after whatever the agent has printed. A signal handler may call it.
void send_frame(FrameKind kind, std::string_view payload = {});

/// Sends a last frame and ends the process.
[[noreturn]] void end_with(FrameKind kind, std::string_view payload = {});

/// From now on, a crash tells the referee what is known of its cause.
void report_crashes();

/// From now on, file calls that the seccomp filter traps go to the broker, and any other ends the episode by name.
/// This is a convenience and not a guard: code that undoes it only loses its files. `plugin` must stay valid.
void emulate_trapped_calls(const char* plugin);

}  // namespace arena::host
