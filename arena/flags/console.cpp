#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "arena/flags/messages.hpp"
#include "arena/flags/replay.hpp"
#include "arena/flags/tools.hpp"
#include "arena/minesweeper/tools/cursor.hpp"

namespace arena::games::flags {
namespace {

class FlagsConsole final : public Console {
 public:
  explicit FlagsConsole(const Briefing& briefing)
      : briefing_(briefing), tiles_(briefing.grid.cells()), cursor_(briefing.grid) {}

  void observe(std::string_view bytes) override {
    const Observation news = decode_observation(bytes);
    // Only the seat that begins has a first observation with nothing in it.
    if (!picked_) seat_ = news.clues.empty() ? 0 : 1;
    for (minesweeper::Tile& tile : tiles_) tile.mark = minesweeper::Mark::none;
    for (const auto& [cell, number] : news.clues) tiles_[cell] = {.face = minesweeper::Face::clue, .clue = number};
    for (const int cell : news.own_mines) tiles_[cell].face = flag_of(seat_);
    for (const int cell : news.rival_mines) tiles_[cell] = {flag_of(1 - seat_), minesweeper::Mark::latest};
    for (const minesweeper::Clue& clue : news.clues) tiles_[clue.cell].mark = minesweeper::Mark::latest;
    news_ = words_for(news);
  }

  std::string screen(int columns, int rows, bool colour) const override {
    const std::string status = fmt::format("{}   you ({}) {}   rival ({}) {}   {} to win",
                                           briefing_.grid.name_of(cursor_.cell()), letter_of(seat_), mines_of(seat_),
                                           letter_of(1 - seat_), mines_of(1 - seat_), briefing_.mines / 2 + 1);
    return ansi(status, "1", colour) + '\n' + draw_text(cursor_.window(tiles_, columns, rows), colour) + news_ + '\n' +
           ansi("arrows move   space picks   > is new", "2", colour) + '\n';
  }

  std::optional<std::string> press(int key) override {
    cursor_.steer(key);
    const int cell = cursor_.cell();
    if ((key != ' ' && key != key_enter) || tiles_[cell].face != minesweeper::Face::hidden) return std::nullopt;
    picked_ = true;
    return encode(Action{cell % briefing_.grid.width, cell / briefing_.grid.width});
  }

 private:
  std::ptrdiff_t mines_of(std::size_t seat) const {
    return std::ranges::count(tiles_, flag_of(seat), &minesweeper::Tile::face);
  }

  static std::string words_for(const Observation& news) {
    if (!news.own_mines.empty()) return "a mine: pick again";
    if (news.clues.empty()) return "find a mine, and you pick again";
    if (news.rival_mines.empty()) return "your rival missed";
    return "your rival found " + counted(news.rival_mines.size(), "mine");
  }

  Briefing briefing_;
  std::vector<minesweeper::Tile> tiles_;
  minesweeper::Cursor cursor_;
  std::size_t seat_ = 0;
  bool picked_ = false;
  std::string news_;
};

}  // namespace

std::unique_ptr<Console> FlagsTools::console(std::string_view briefing) const {
  return std::make_unique<FlagsConsole>(decode_briefing(briefing));
}

}  // namespace arena::games::flags
