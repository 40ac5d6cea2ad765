#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>

#include "referee/sandbox/host/file_gate.hpp"

namespace arena::host {

/// A system call that the filter has held back for the broker. The broker works on its own copy of each path, so the
/// caller gains nothing by changing the original meanwhile.
struct WaitingCall {
  pid_t thread = 0;
  int number = 0;
  std::array<std::uint64_t, 6> arguments{};
  /// The text at an address of the thread's; empty if it cannot be read.
  std::string (*read_text)(pid_t thread, std::uint64_t address) = nullptr;
};

/// What the caller is to get: a `file`, or else its `own_pipe` again, or else the `result`.
struct Answer {
  /// As from a system call: minus an `errno` if it failed.
  int result = 0;
  referee::Descriptor file;
  /// The descriptor of the caller's that it named by a path such as /dev/stdin.
  int own_pipe = -1;
  /// Those of `open`.
  int flags = 0;
};

/// Carries out a call on files if the broker `opens_files`, and denies any other.
Answer answer_to(const WaitingCall& call, FileGate& gate, bool opens_files);

/// The link in /proc to one of a thread's descriptors.
std::string descriptor_link(pid_t thread, int descriptor);

}  // namespace arena::host
