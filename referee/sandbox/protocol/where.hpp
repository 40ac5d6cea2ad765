// How a job says where it was at a time limit. Its result is settled first. Then it gets a signal, and what it writes
// to stderr until it dies is its answer: a stack, innermost first. Each frame is a line in one of these forms:
//
//   arena: at FILE:LINE                  from a host that knows its own lines
//   arena: at +0xADDRESS                 within its plugin or its program
//     File "FILE", line LINE in NAME     from Python's faulthandler
#pragma once

#include <csignal>
#include <string_view>

namespace arena::host {

/// Python can answer this one even from inside its C code, and a job that does not expect it dies at once.
inline constexpr int where_signal = SIGABRT;
/// How long it has to answer, on its own `WallClock`.
inline constexpr double where_seconds = 0.5;
inline constexpr std::string_view stack_frame_prefix = "arena: at ";
inline constexpr std::string_view address_prefix = "+0x";

}  // namespace arena::host
