#pragma once

#include <cstddef>
#include <deque>
#include <string_view>
#include <vector>

#include "referee/base/stepped_log.hpp"

namespace arena::referee {

/// Where each step ends in a stream of which only the first and the last `host::kept_log_bytes` are kept. Its memory is
/// bounded, however many steps there are.
class StepMarks {
 public:
  /// The stream has had `total` bytes by the end of `step`.
  void end_step(std::size_t step, std::size_t total);

  /// Divides `kept`, the two ends of a stream of `total` bytes. What follows the last mark belongs to `last_step`.
  /// A cut falls between lines where it can.
  SteppedLog divide(std::string_view kept, std::size_t total, std::size_t last_step) const;

 private:
  struct Mark {
    std::size_t step = 0;
    std::size_t end = 0;
  };

  /// Those of steps that begin in the first part or right after it.
  std::vector<Mark> early_;
  std::deque<Mark> late_;
  std::size_t total_ = 0;
};

}  // namespace arena::referee
