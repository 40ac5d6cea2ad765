#include "arena/minesweeper/tools/console.hpp"

#include <fmt/core.h>

#include <utility>

#include "arena/core/text.hpp"
#include "arena/minesweeper/rules/messages.hpp"
#include "arena/minesweeper/tools/cursor.hpp"

namespace arena::games::minesweeper {
namespace {

class MinesweeperConsole final : public Console {
 public:
  explicit MinesweeperConsole(const Briefing& briefing)
      : briefing_(briefing), grid_(briefing.grid), tiles_(grid_.cells()), cursor_(grid_) {}

  void observe(std::string_view observation) override {
    const std::vector<Clue> clues = decode_observation(observation);
    if (!briefing_.first_click && count(Face::clue) == 0 && !clues.empty()) cursor_.jump_to(clues.front().cell);
    for (const Clue& clue : clues) tiles_[clue.cell] = {.face = Face::clue, .clue = clue.number};
  }

  std::string screen(int columns, int rows, bool colour) const override {
    const int to_open = grid_.cells() - briefing_.mines - count(Face::clue);
    const std::string status = fmt::format("{}   flags {}/{}   to open {}", grid_.name_of(cursor_.cell()),
                                           count(Face::flag), briefing_.mines, to_open);
    return ansi(status, "1", colour) + '\n' + draw_text(cursor_.window(tiles_, columns, rows), colour) +
           std::string(hint()) + '\n' + ansi("arrows move   space reveals   f flags", "2", colour) + '\n';
  }

  std::optional<std::string> press(int key) override {
    if (key == ' ' || key == key_enter) return reveal();
    if (key == 'f' || key == 'F') toggle_flag();
    cursor_.steer(key);
    return std::nullopt;
  }

 private:
  int count(Face face) const { return static_cast<int>(std::ranges::count(tiles_, face, &Tile::face)); }

  std::string_view hint() const {
    if (tiles_[cursor_.cell()].face == Face::flag) return "f takes this flag off";
    if (tiles_[cursor_.cell()].face == Face::clue) return targets().empty() ? "" : "space reveals all around it";
    if (count(Face::clue) > 0) return "";
    return briefing_.first_click == FirstClick::unprotected ? "even the first cell may be a mine"
                                                            : "the first cell is safe";
  }

  void toggle_flag() {
    Face& face = tiles_[cursor_.cell()].face;
    if (face == Face::clue) return;
    face = face == Face::flag ? Face::hidden : Face::flag;
    std::erase(unsent_flags_, cursor_.cell());
    if (face == Face::flag) unsent_flags_.push_back(cursor_.cell());
  }

  /// The hidden cell under the cursor, or the other neighbours of a clue that has all of its flags.
  std::vector<int> targets() const {
    const Tile& tile = tiles_[cursor_.cell()];
    if (tile.face == Face::hidden) return {cursor_.cell()};
    std::vector<int> hidden;
    int flags = 0;
    grid_.for_block(cursor_.cell(), [&](int cell) {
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
  Cursor cursor_;
  std::vector<int> unsent_flags_;
};

}  // namespace

std::unique_ptr<Console> make_console(std::string_view briefing) {
  return std::make_unique<MinesweeperConsole>(decode_briefing(briefing));
}

}  // namespace arena::games::minesweeper
