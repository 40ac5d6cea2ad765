#include "referee/cli/replay_stepper.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "arena/core/game_tools.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/person/keyboard_screen.hpp"
#include "referee/runs/store/record.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view stepping_keys = "←→ step  [ ] printed  g G ends  NUMBER Enter: go  ↑↓ scroll  q quit";

/// Empty ones too.
std::vector<std::string_view> all_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

/// The frame's heading, as much of the rest as fits from line `top` on, and the footer.
std::string fitted_frame(std::string_view frame, std::size_t& top, std::string_view footer) {
  const std::vector<std::string_view> lines = all_lines(frame);
  const std::size_t room = std::max(terminal_size(STDOUT_FILENO).rows - 2, 1);
  top = std::min(top, lines.size() - std::min(lines.size(), room + 1));
  std::string screen = fmt::format("{}\n", lines.front());
  for (const std::string_view line : lines | std::views::drop(top + 1) | std::views::take(room))
    screen.append(line) += '\n';
  return screen + ansi(footer, "7", wants_colour(STDOUT_FILENO));
}

}  // namespace

std::string numbered_log(const SteppedLog& log) {
  const std::size_t width = log.empty() ? 0 : std::to_string(log.back().step).size();
  std::string text;
  for (const LogEntry& entry : log) {
    for (std::string_view line : all_lines(entry.cut ? trim(entry.text) : entry.text)) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      text += fmt::format("step {:>{}} | {}\n", entry.step, width, printable(line));
    }
  }
  return text;
}

ReplayStepper::ReplayStepper(const Game& game, std::string title, const Playthrough& playthrough, SteppedLog log)
    : game_(game), title_(std::move(title)), playthrough_(playthrough), log_(std::move(log)) {
  std::erase_if(log_, [](const LogEntry& entry) { return entry.step == 0; });
  const std::size_t fault = is_process_failure(playthrough.outcome.verdict) ? 1 : 0;
  last_step_ = std::max(playthrough.actions.size() + fault, log_.empty() ? 0 : log_.back().step);
}

SteppedLog ReplayStepper::log_at(std::size_t step) const {
  const auto [begin, end] = std::ranges::equal_range(log_, step, {}, &LogEntry::step);
  const bool within_cut = begin == end && begin != log_.begin() && std::prev(begin)->cut;
  return within_cut ? SteppedLog{{step, std::prev(begin)->text, true}} : SteppedLog(begin, end);
}

std::string ReplayStepper::frame(std::size_t step) const {
  constexpr std::size_t longest_action = 200;
  const bool colour = wants_colour(STDOUT_FILENO);
  const std::vector<std::string>& actions = playthrough_.actions;
  std::string text =
      ansi(fmt::format("step {} of {}: {}", step, last_step_, printable_line(title_)), "1", colour) + "\n";
  const bool acted = step > 0 && step <= actions.size();
  text += fmt::format("action: {}\n", acted ? excerpt(game_.action_json(actions[step - 1]), longest_action) : "none");
  const std::string printed = numbered_log(log_at(step));
  // So that the drawing stays where it is for most agents.
  const std::size_t kept_rows = log_.empty() ? 0 : 3;
  text += printed + std::string(1 + kept_rows - std::min(kept_rows, all_lines(printed).size()), '\n');

  Playthrough so_far = playthrough_;
  so_far.actions.resize(std::min(step, actions.size()));
  // A drawing explains any other verdict, and none has come yet.
  if (step < last_step_) so_far.outcome = {Verdict::solved};
  if (const GameTools* tools = game_.tools()) text += tools->draw_replay(so_far, {"text", colour, so_far.settings, {}});
  const std::string detail = printable(so_far.outcome.detail);
  return text.find(detail) == std::string::npos ? text + "\n" + detail + "\n" : text;
}

std::size_t ReplayStepper::step_after(int key, std::size_t step, std::string& typed) const {
  constexpr std::size_t most_digits = 12;
  const std::string digits = std::exchange(typed, "");
  if (key >= '0' && key <= '9') typed = (digits + static_cast<char>(key)).substr(0, most_digits);
  switch (key) {
    case key_right:
    case 'n':
    case ' ':
      return std::min(step + 1, last_step_);
    case key_left:
    case 'p':
      return std::max<std::size_t>(step, 1) - 1;
    case 'g':
      return 0;
    case 'G':
      return last_step_;
    case ']': {
      const auto next = std::ranges::upper_bound(log_, step, {}, &LogEntry::step);
      return next == log_.end() ? step : next->step;
    }
    case '[': {
      const auto own = std::ranges::lower_bound(log_, step, {}, &LogEntry::step);
      return own == log_.begin() ? step : std::prev(own)->step;
    }
    case key_backspace:
      typed = digits.substr(0, digits.size() - 1);
      return step;
    case key_enter:
      return digits.empty() ? step : std::min<std::size_t>(std::stoull(digits), last_step_);
    default:
      return step;
  }
}

void ReplayStepper::follow_keys(std::size_t first_step) const {
  const KeyboardScreen screen;
  std::size_t step = first_step;
  std::size_t top = 0;
  std::string typed;
  std::string shown = frame(step);
  if (!screen.interactive()) print_result(shown);
  for (;;) {
    screen.draw(fitted_frame(shown, top, typed.empty() ? std::string(stepping_keys) : "go to step " + typed));
    const std::optional<int> key = screen.key();
    if (!key) return;
    if (key == key_down) ++top;
    if (key == key_up && top > 0) --top;
    if (const std::size_t next = step_after(*key, step, typed); next != step) {
      shown = frame(step = next);
      if (!screen.interactive()) print_result("\n" + shown);
    }
  }
}

}  // namespace arena::referee
