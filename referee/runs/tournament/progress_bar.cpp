#include "referee/runs/tournament/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string time_left(double seconds) {
  const auto whole = static_cast<long>(std::ceil(seconds));
  if (whole >= 3600) return fmt::format(", {} h {} min left", whole / 3600, whole / 60 % 60);
  if (whole >= 60) return fmt::format(", {} min {} s left", whole / 60, whole % 60);
  return fmt::format(", {} s left", whole);
}

}  // namespace

ProgressBar::ProgressBar(std::string unit) : unit_(std::move(unit)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_) write_all(STDERR_FILENO, erase_line);
}

void ProgressBar::update(std::size_t done, std::size_t total) {
  if (!on_terminal_ || total == 0) return;
  const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - begun_).count();
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  const std::string count = unit_.empty() ? "" : fmt::format("  {}/{} {}", done, total, unit_);
  const std::string figures = fmt::format(" {:3.0f}%{}{}", std::floor(100 * share), count,
                                          done > 0 ? time_left(elapsed * (1 - share) / share) : "");
  // A line that wraps cannot be drawn over.
  const int columns = terminal_size(STDERR_FILENO).columns;
  const int width = std::clamp(columns - static_cast<int>(figures.size()) - 1, 0, 30);
  std::string line(erase_line);
  for (int cell = 0; cell < width; ++cell) line += cell < share * width ? "█" : "░";
  write_all(STDERR_FILENO, line + figures.substr(0, columns - 1));
  drawn_ = true;
}

}  // namespace arena::referee
