#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace arena::referee {

/// One line on stderr with the time left. It draws nothing unless stderr is a terminal, and erases itself.
class ProgressBar {
 public:
  /// `unit` is what is counted, in the plural; with none, only the share is shown.
  explicit ProgressBar(std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::size_t done, std::size_t total);

 private:
  std::string unit_;
  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
};

}  // namespace arena::referee
