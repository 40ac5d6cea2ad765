#pragma once

#include <array>
#include <cstdint>

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// A job's socket to its warden and broker. Only a plugin's host keeps it once untrusted code runs.
inline constexpr int line_descriptor = 5;
/// The plugin's file, opened before the process lost the right to.
inline constexpr int plugin_descriptor = 6;
inline constexpr std::size_t stack_bytes = 8 << 20;

/// What becomes the job's descriptor 0, 1 and so on; -1 for none.
using JobDescriptors = std::array<int, line_descriptor + 1>;

/// What a job says on its line before any untrusted code runs.
struct SetupMessage {
  enum class Kind : std::uint8_t {
    /// With the seccomp listener, or the socket of a job that is to be traced.
    listener,
    /// The sandbox could not be set up: its log says why.
    failed,
    /// With `error`.
    not_started,
    /// With the `hindrance`.
    short_of_limit,
    /// The last: from here on, the line is the broker's.
    ready,
  };

  Kind kind = Kind::ready;
  int error = 0;
  Hindrance hindrance = Hindrance::none;
};

/// A user id that owns no files, and that no other living warden has if the machine has enough of them.
uid_t spare_user(pid_t warden);

/// Gives up root and its groups for good.
bool become_user(uid_t user);

bool drop_capabilities();

/// Loads a seccomp program. Returns the listener if `notify`, else 0; -1 if it failed.
int load_filter(std::string program, bool notify);

/// In a new child of the warden: takes the descriptors, gives up everything else, and runs the order's command if it
/// has one. It exits if any of that fails.
void enter_job(const Order& order, const Limits& limits, const JobDescriptors& descriptors, pid_t warden, uid_t user);

/// The same in a warden that is on a terminal, but it gives up nothing. `line_descriptor` stays open for as long as it
/// lives.
void become_job(const Order& order, const JobDescriptors& descriptors);

}  // namespace arena::host
