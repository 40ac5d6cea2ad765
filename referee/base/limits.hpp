#pragma once

#include <cstddef>

namespace arena::referee {

/// What one episode may use.
struct Limits {
  double cpu_seconds = 10;
  /// A backstop for agents that wait, loose enough that a busy machine changes no result.
  double wall_seconds = 35;
  std::size_t memory_mib = 512;
  /// Printing more than this is `output_limit`. A record keeps only the log's beginning and end.
  std::size_t output_mib = 16;
  /// All of an episode's actions together; more is `output_limit`.
  std::size_t action_mib = 64;
  /// CPU time for any one action, of which the first includes starting up; 0 for no such limit.
  double move_cpu_seconds = 0;

  bool operator==(const Limits&) const = default;
};

}  // namespace arena::referee
