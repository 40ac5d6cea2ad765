#include "arena/micromouse/console.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/proto_json.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/drawing/picture.hpp"
#include "arena/micromouse/episode.hpp"

namespace arena::games::micromouse {
namespace {

/// The first of `shown` cells out of `all` that keeps `focus` nearest the middle.
int first_shown(int focus, int shown, int all) { return std::clamp(focus - shown / 2, 0, all - shown); }

class MouseConsole final : public Console {
 public:
  explicit MouseConsole(const v1::Briefing& briefing)
      : picture_(Maze(briefing.width(), briefing.height()), Edge::unknown), step_limit_(briefing.step_limit()) {
    picture_.start = cell_ = cell_of(briefing.start());
    picture_.goals.clear();
    for (const v1::Cell& goal : briefing.goals()) picture_.goals.push_back(cell_of(goal));
  }

  void observe(std::string_view observation) override {
    v1::Observation now;
    parse_untrusted(observation, now);
    const Cell to = cell_of(now.cell());
    if (to != cell_) (run_ == 1 ? picture_.wandering : picture_.route).push_back({middle_of(cell_), middle_of(to)});
    cell_ = to;
    run_ = now.run();
    open_cells_ = {now.open_up(), now.open_right(), now.open_down(), now.open_left()};

    picture_.mouse = middle_of(cell_);
    for (const Direction direction : directions) picture_.reveal(cell_, direction, open_cells_[index_of(direction)]);
    if (now.on_goal() && std::ranges::count(picture_.goals, cell_) == 0) picture_.goals.push_back(cell_);
    found_goal_ = found_goal_ || now.on_goal();
  }

  std::string screen(int columns, int rows, bool colour) const override {
    const auto line = [&](const std::string& text, std::string_view style) {
      return ansi(text.substr(0, std::max(columns, 0)), style, colour) + '\n';
    };
    // Three lines of text, the axis, one line of posts more than of cells, and a line for the cursor.
    constexpr int other_rows = 6;
    constexpr int other_columns = 5;
    Window window{.width = std::clamp((columns - other_columns) / 4, 1, picture_.width()),
                  .height = std::clamp((rows - other_rows) / 2, 1, picture_.height())};
    window.corner = {first_shown(cell_.x, window.width, picture_.width()),
                     first_shown(cell_.y, window.height, picture_.height())};
    return line(status(), "1") + draw_text(picture_, window, colour) +
           line(notice_.empty() ? advice() : notice_, notice_.empty() ? "36" : "1;31") +
           line("arrows: move   1 2 3: cells a step   e: end run 1   q: quit", "90");
  }

  std::optional<std::string> press(int key) override {
    notice_.clear();
    if (key >= '1' && key < '1' + longest_move) stride_ = key - '0';
    if (key == 'e' || key == key_enter) return end_exploration();
    constexpr std::array<int, 4> arrows = {key_up, key_right, key_down, key_left};
    for (const Direction direction : directions) {
      if (key == arrows[index_of(direction)] || key == "wdsa"[index_of(direction)]) return move(direction);
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> move(Direction direction) {
    const int length = std::min(stride_, open_cells_[index_of(direction)]);
    if (length == 0) return decline("A wall is in the way.");
    ++steps_[run_ - 1];
    v1::Action action;
    action.set_direction(static_cast<v1::Direction>(v1::DIRECTION_UP + index_of(direction)));
    action.set_length(length);
    return action.SerializeAsString();
  }

  std::optional<std::string> end_exploration() {
    if (run_ == 2) return decline("Run 2 ends when you stop on a goal cell.");
    if (cell_ != picture_.start) return decline("Run 1 can end only on the start, S.");
    v1::Action action;
    action.set_end_exploration(true);
    return action.SerializeAsString();
  }

  std::optional<std::string> decline(std::string notice) {
    notice_ = std::move(notice);
    return std::nullopt;
  }

  std::string status() const {
    return fmt::format("Run {}   steps {} + {} of {}   score {:.2f}   up to {} a step", run_, steps_[0], steps_[1],
                       step_limit_, score_of(steps_[0], steps_[1]), counted(stride_, "cell"));
  }

  std::string advice() const {
    if (run_ == 2) return "Race: stop on a goal cell in as few steps as you can.";
    if (found_goal_) return "Explore some more, or go back to S and press e to race.";
    return picture_.goals.empty() ? "Explore: the goal is hidden until you stop on it."
                                  : "Explore: find a way to G. A step costs only 1/30 in this run.";
  }

  Picture picture_;
  int step_limit_;
  Cell cell_;
  int run_ = 1;
  std::array<int, 4> open_cells_{};
  std::array<int, 2> steps_{};
  int stride_ = 1;
  bool found_goal_ = false;
  std::string notice_;
};

}  // namespace

std::unique_ptr<Console> make_console(std::string_view briefing) {
  v1::Briefing message;
  parse_untrusted(briefing, message);
  return std::make_unique<MouseConsole>(message);
}

}  // namespace arena::games::micromouse
