#include "referee/cli/replay_stepper.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "arena/core/game_tools.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/person/keyboard_screen.hpp"
#include "referee/runs/store/record.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view stepping_keys = "←→ step  [ ] printed  g G ends  NUMBER Enter: go  ↑↓ scroll  l log  q quit";

/// Empty ones too.
std::vector<std::string_view> all_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

/// The line on which a drawing marks the player with an @, or else the middle one of those that differ from `other`'s.
std::optional<std::size_t> line_of_interest(std::string_view drawing, std::string_view other) {
  const std::vector<std::string_view> lines = all_lines(drawing);
  const std::vector<std::string_view> others = all_lines(other);
  std::vector<std::size_t> changed;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (lines[line].find('@') != std::string_view::npos) return line;
    if (line < others.size() && lines[line] != others[line]) changed.push_back(line);
  }
  if (changed.empty()) return std::nullopt;
  return changed[(changed.size() - 1) / 2];
}

/// A part of the screen, which shows some lines of a longer text.
struct Pane {
  std::size_t rows = 0;
  std::size_t top = 0;

  /// Scrolls only if `line` is near an edge or beyond it, so that the drawing mostly stands still.
  void reveal(std::size_t line) {
    const std::size_t margin = rows / 6;
    if (line < top + margin || line + margin >= top + rows) top = line - std::min(line, rows / 2);
  }

  std::string show(std::string_view text) {
    const std::vector<std::string_view> lines = all_lines(text);
    top = std::min(top, lines.size() - std::min(lines.size(), rows));
    std::string shown;
    for (std::size_t line = top; line < top + rows; ++line)
      shown.append(line < lines.size() ? lines[line] : "") += '\n';
    return shown;
  }
};

/// Exactly `rows` rows.
std::string start_of_log(std::string_view printed, std::size_t rows, int columns) {
  const std::vector<std::string_view> lines = all_lines(printed);
  std::string text;
  for (std::size_t row = 0; row < std::min(rows, lines.size()); ++row) {
    const bool overflows = row + 1 == rows && lines.size() > rows;
    text += overflows ? fmt::format("({} more lines: press l)", lines.size() - row)
                      : excerpt(lines[row], std::max(columns - 3, 1));
    text += '\n';
  }
  return Pane{rows}.show(text);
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
    if (entry.cut) text += "A long log keeps only its ends: 'arena debug AGENT --on INSTANCE' shows all.\n";
  }
  return text;
}

ReplayStepper::ReplayStepper(const Game& game, std::string title, const Playthrough& playthrough, SteppedLog log)
    : game_(game), title_(std::move(title)), playthrough_(playthrough), log_(std::move(log)) {
  std::erase_if(log_, [](const LogEntry& entry) { return entry.step == 0; });
  const std::size_t fault = is_process_failure(playthrough.outcome.verdict) ? 1 : 0;
  last_step_ = std::max(playthrough.actions.size() + fault, log_.empty() ? 0 : log_.back().step);
}

std::string ReplayStepper::heading(std::size_t step) const {
  constexpr std::size_t longest_action = 200;
  const std::vector<std::string>& actions = playthrough_.actions;
  const bool acted = step > 0 && step <= actions.size();
  const std::string title = fmt::format("step {} of {}: {}", step, last_step_, printable_line(title_));
  return fmt::format("{}\naction: {}\n", ansi(title, "1", wants_colour(STDOUT_FILENO)),
                     acted ? excerpt(game_.action_json(actions[step - 1]), longest_action) : "none");
}

std::string ReplayStepper::printed(std::size_t step) const {
  const auto [begin, end] = std::ranges::equal_range(log_, step, {}, &LogEntry::step);
  const bool within_cut = begin == end && begin != log_.begin() && std::prev(begin)->cut;
  if (within_cut) return numbered_log({{step, "[... whatever it printed here is left out ...]", true}});
  return numbered_log(SteppedLog(begin, end));
}

std::string ReplayStepper::frame(std::size_t step) const {
  return heading(step) + printed(step) + "\n" + drawing(step);
}

std::string ReplayStepper::drawing(std::size_t step) const {
  const bool colour = wants_colour(STDOUT_FILENO);
  std::string text;
  Playthrough so_far = playthrough_;
  so_far.actions.resize(std::min(step, so_far.actions.size()));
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
  std::string typed;
  // The same in every step, so that the drawing stays where it is.
  std::size_t most_printed = 0;
  for (const LogEntry& entry : log_) most_printed = std::max(most_printed, all_lines(printed(entry.step)).size());
  Pane picture;
  Pane whole_log;
  bool shows_whole_log = false;
  std::string drawn = drawing(step);
  std::optional<std::size_t> to_reveal = line_of_interest(drawn, drawing(step == 0 ? 1 : step - 1));
  if (!screen.interactive()) print_result(frame(step));
  for (;;) {
    const TerminalSize size = terminal_size(STDOUT_FILENO);
    whole_log.rows = std::max(size.rows - 3, 1);
    const std::size_t spare_rows = whole_log.rows - std::min(whole_log.rows, all_lines(drawn).size());
    const std::size_t log_rows = std::min(most_printed, std::max(spare_rows, whole_log.rows / 4));
    picture.rows = whole_log.rows - std::max(log_rows, spare_rows);
    if (const auto line = std::exchange(to_reveal, std::nullopt)) picture.reveal(*line);
    const std::string body = shows_whole_log
                                 ? whole_log.show(printed(step))
                                 : picture.show(drawn) + start_of_log(printed(step), log_rows, size.columns);
    const std::string footer = typed.empty() ? std::string(stepping_keys) : "go to step " + typed;
    screen.draw(heading(step) + body + ansi(footer, "7", wants_colour(STDOUT_FILENO)));

    const std::optional<int> key = screen.key();
    if (!key) return;
    if (key == 'l') shows_whole_log = !shows_whole_log;
    std::size_t& top = shows_whole_log ? whole_log.top : picture.top;
    if (key == key_down) ++top;
    if (key == key_up && top > 0) --top;
    if (const std::size_t next = step_after(*key, step, typed); next != step) {
      step = next;
      const std::string before = std::exchange(drawn, drawing(step));
      to_reveal = line_of_interest(drawn, before);
      if (!screen.interactive()) print_result("\n" + frame(step));
    }
  }
}

}  // namespace arena::referee
