#include "referee/sandbox/client/step_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "arena/core/text.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {

using host::kept_log_bytes;

void StepMarks::end_step(std::size_t step, std::size_t total) {
  if (total <= total_) return;
  if (std::exchange(total_, total) <= kept_log_bytes) return early_.push_back({step, total});
  late_.push_back({step, total});
  // A job that passes its limit on output is marked a pipe's length beyond what is kept.
  constexpr std::size_t pipe_bytes = 64 << 10;
  while (late_.front().end + kept_log_bytes + pipe_bytes < total) late_.pop_front();
}

SteppedLog StepMarks::divide(std::string_view kept, std::size_t total, std::size_t last_step) const {
  std::vector<Mark> marks = early_;
  marks.insert(marks.end(), late_.begin(), late_.end());
  marks.push_back({last_step, SIZE_MAX});
  const auto mark_after = [&](std::size_t position) {
    return *std::ranges::upper_bound(marks, position, {}, &Mark::end);
  };
  SteppedLog log;
  const auto add = [&](std::string_view text, std::size_t position) {
    while (!text.empty()) {
      const Mark mark = mark_after(position);
      const std::string_view piece = text.substr(0, mark.end - position);
      log.push_back({mark.step, std::string(piece)});
      text.remove_prefix(piece.size());
      position += piece.size();
    }
  };
  if (total <= kept.size()) {
    add(kept, 0);
    return log;
  }

  constexpr std::size_t longest_dropped = 1000;
  std::string_view head = kept.substr(0, kept_log_bytes);
  std::string_view tail = kept.substr(head.size());
  const std::size_t whole_lines = head.rfind('\n') + 1;
  if (head.size() - whole_lines < longest_dropped) head = head.substr(0, whole_lines);
  if (const std::size_t end = tail.find('\n'); end < longest_dropped) tail.remove_prefix(end + 1);
  add(head, 0);
  log.push_back({mark_after(head.size()).step,
                 fmt::format("{}[... {} left out ...]\n", head.ends_with('\n') ? "" : "\n",
                             counted(total - head.size() - tail.size(), "byte")),
                 true});
  add(tail, total - tail.size());
  return log;
}

}  // namespace arena::referee
