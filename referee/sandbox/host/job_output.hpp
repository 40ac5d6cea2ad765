// What the warden keeps of a job's output, and tells its referee meanwhile. None of this allocates.
#pragma once

#include <sys/ioctl.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// Keeps the beginning and the end of what comes through a pipe, and counts all of it.
class JobOutput {
 public:
  JobOutput(int pipe, std::size_t limit) : pipe_(pipe), limit_(limit) {}

  int waiting() const {
    int count = 0;
    ::ioctl(pipe_, FIONREAD, &count);
    return count;
  }

  /// Reads `count` bytes that are waiting. It stops just past the limit, so that what is kept does not depend on
  /// timing.
  void read(int count) {
    while (count > 0 && !overflowed()) {
      const std::size_t offset = total_ < kept_log_bytes ? total_ : kept_log_bytes + total_ % kept_log_bytes;
      const ssize_t got = ::read(pipe_, &bytes_[offset], std::min(bytes_.size() - offset, limit_ + 1 - total_));
      if (got <= 0) return;
      total_ += got;
      count -= static_cast<int>(got);
    }
  }

  std::size_t total() const { return total_; }
  bool overflowed() const { return total_ > limit_; }

  /// The two ends, one after the other, until the next `read`. It then starts afresh.
  std::string_view take() {
    char* const ring = &bytes_[kept_log_bytes];
    if (total_ > bytes_.size()) std::rotate(ring, ring + total_ % kept_log_bytes, ring + kept_log_bytes);
    return {bytes_.data(), std::min(std::exchange(total_, 0), bytes_.size())};
  }

 private:
  int pipe_;
  std::size_t limit_;
  std::size_t total_ = 0;
  /// The beginning, then a ring.
  std::array<char, 2 * kept_log_bytes> bytes_;
};

/// Mapped at its first use, which most jobs never come to, and unmapped before the next job is forked.
class MappedNoticeboard {
 public:
  explicit MappedNoticeboard(int file) : file_(file) {}
  MappedNoticeboard(const MappedNoticeboard&) = delete;
  MappedNoticeboard& operator=(const MappedNoticeboard&) = delete;
  ~MappedNoticeboard() {
    if (memory_ != nullptr) ::munmap(memory_, sizeof(Noticeboard));
  }

  Noticeboard* operator->() {
    if (memory_ == nullptr)
      memory_ = ::mmap(nullptr, sizeof(Noticeboard), PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
    if (memory_ == MAP_FAILED) ::_exit(1);
    return static_cast<Noticeboard*>(memory_);
  }

 private:
  int file_;
  void* memory_ = nullptr;
};

}  // namespace arena::host
