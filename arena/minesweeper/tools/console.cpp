#include "arena/minesweeper/tools/console.hpp"

#include <fmt/core.h>

#include <utility>

#include "arena/core/text.hpp"
#include "arena/minesweeper/rules/messages.hpp"
#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::minesweeper {
namespace {

/// The first of `shown` places out of `all`, such that `focus` is near their middle.
int window_start(int focus, int shown, int all) { return std::clamp(focus - shown / 2, 0, all - shown); }

class MinesweeperConsole final : public Console {
 public:
  explicit MinesweeperConsole(const Briefing& briefing)
      : briefing_(briefing),
        grid_(briefing.grid),
        tiles_(grid_.cells()),
        cursor_(grid_.height / 2 * grid_.width + grid_.width / 2) {}

  void observe(std::string_view observation) override {
    const std::vector<Clue> clues = decode_observation(observation);
    if (!briefing_.first_click && count(Face::clue) == 0 && !clues.empty()) cursor_ = clues.front().cell;
    for (const Clue& clue : clues) tiles_[clue.cell] = {.face = Face::clue, .clue = clue.number};
  }

  std::string screen(int columns, int rows, bool colour) const override {
    const int to_open = grid_.cells() - briefing_.mines - count(Face::clue);
    const std::string status = fmt::format("{}   flags {}/{}   to open {}", grid_.name_of(cursor_), count(Face::flag),
                                           briefing_.mines, to_open);
    return ansi(status, "1", colour) + '\n' + draw_text(window(columns, rows), colour) + std::string(hint()) + '\n' +
           ansi("arrows move   space reveals   f flags", "2", colour) + '\n';
  }

  std::optional<std::string> press(int key) override {
    if (key == ' ' || key == key_enter) return reveal();
    if (key == 'f' || key == 'F') toggle_flag();
    if (key == key_left || key == 'h') move(-1, 0);
    if (key == key_right || key == 'l') move(1, 0);
    if (key == key_up || key == 'k') move(0, -1);
    if (key == key_down || key == 'j') move(0, 1);
    return std::nullopt;
  }

 private:
  int count(Face face) const { return static_cast<int>(std::ranges::count(tiles_, face, &Tile::face)); }

  /// As much of the board around the cursor as fits.
  Panel window(int columns, int rows) const {
    constexpr int columns_of_frame = 10;
    constexpr int rows_of_frame = 7;
    const Grid shown{std::clamp((columns - columns_of_frame) / 2, 1, grid_.width),
                     std::clamp(rows - rows_of_frame, 1, grid_.height)};
    Panel panel{.grid = shown,
                .left = window_start(cursor_ % grid_.width, shown.width, grid_.width),
                .top = window_start(cursor_ / grid_.width, shown.height, grid_.height)};
    for (int y = panel.top; y < panel.top + shown.height; ++y) {
      for (int x = panel.left; x < panel.left + shown.width; ++x) {
        panel.tiles.push_back(tiles_[y * grid_.width + x]);
        if (y * grid_.width + x == cursor_) panel.tiles.back().mark = Mark::cursor;
      }
    }
    return panel;
  }

  std::string_view hint() const {
    if (tiles_[cursor_].face == Face::flag) return "f takes this flag off";
    if (tiles_[cursor_].face == Face::clue) return targets().empty() ? "" : "space reveals all around it";
    if (count(Face::clue) > 0) return "";
    return briefing_.first_click == FirstClick::unprotected ? "even the first cell may be a mine"
                                                            : "the first cell is safe";
  }

  void move(int right, int down) {
    const bool stays_on_board = grid_.contains(cursor_ % grid_.width + right, cursor_ / grid_.width + down);
    if (stays_on_board) cursor_ += down * grid_.width + right;
  }

  void toggle_flag() {
    Face& face = tiles_[cursor_].face;
    if (face == Face::clue) return;
    face = face == Face::flag ? Face::hidden : Face::flag;
    std::erase(unsent_flags_, cursor_);
    if (face == Face::flag) unsent_flags_.push_back(cursor_);
  }

  /// The hidden cell under the cursor, or the other neighbours of a clue that has all of its flags.
  std::vector<int> targets() const {
    const Tile& tile = tiles_[cursor_];
    if (tile.face == Face::hidden) return {cursor_};
    std::vector<int> hidden;
    int flags = 0;
    grid_.for_block(cursor_, [&](int cell) {
      if (tiles_[cell].face == Face::hidden) hidden.push_back(cell);
      flags += tiles_[cell].face == Face::flag ? 1 : 0;
    });
    return tile.face == Face::clue && flags == tile.clue ? hidden : std::vector<int>();
  }

  std::optional<std::string> reveal() {
    std::vector<int> cells = targets();
    if (cells.empty()) return std::nullopt;
    return encode(Action{std::move(cells), std::exchange(unsent_flags_, {})});
  }

  Briefing briefing_;
  Grid grid_;
  std::vector<Tile> tiles_;
  int cursor_;
  std::vector<int> unsent_flags_;
};

}  // namespace

std::unique_ptr<Console> make_console(std::string_view briefing) {
  return std::make_unique<MinesweeperConsole>(decode_briefing(briefing));
}

}  // namespace arena::games::minesweeper
