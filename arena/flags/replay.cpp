#include "arena/flags/replay.hpp"

#include <fmt/core.h>

#include "arena/core/ranking.hpp"
#include "arena/core/text.hpp"

namespace arena::games::flags {
namespace {

using minesweeper::Face;

constexpr std::size_t picks_told = 6;
constexpr std::size_t longest_quote = 160;

minesweeper::Panel panel_of(const FlagsMatch& match) {
  const minesweeper::Minefield& field = match.field();
  minesweeper::Panel panel{.grid = field.grid(), .tiles = std::vector<minesweeper::Tile>(field.grid().cells())};
  for (int cell = 0; cell < field.grid().cells(); ++cell) {
    if (field.is_open(cell)) panel.tiles[cell] = {.face = Face::clue, .clue = field.number(cell)};
    if (match.winner() && field.number(cell) == minesweeper::mine_number) panel.tiles[cell].face = Face::mine;
  }
  for (const Pick& pick : match.picks()) {
    if (pick.hit) panel.tiles[pick.cell].face = flag_of(pick.seat);
  }
  if (!match.picks().empty()) panel.tiles[match.picks().back().cell].mark = minesweeper::Mark::latest;
  return panel;
}

std::string told(const FlagsMatch& match, std::size_t index, std::size_t viewer) {
  const Pick& pick = match.picks()[index];
  const std::string cell = match.field().grid().name_of(pick.cell);
  const std::string deed =
      pick.hit ? "found the mine at " + cell : fmt::format("missed at {}, a {}", cell, match.field().number(pick.cell));
  const bool noted = pick.seat == viewer && !pick.note.empty();
  return fmt::format("pick {}: {} {}{}", index + 1, letter_of(pick.seat), deed,
                     noted ? "; note: " + excerpt(pick.note, longest_quote) : "");
}

}  // namespace

FlagsMatch replayed(const Playthrough& playthrough) {
  FlagsMatch match(decode_board(playthrough.instance.data));
  play_again(match, playthrough);
  return match;
}

std::string name_of_seat(const Playthrough& playthrough, std::size_t seat) {
  return fmt::format("{} ({})", excerpt(playthrough.hands.at(seat).name), letter_of(seat));
}

std::string standing(const FlagsMatch& match, const Playthrough& playthrough) {
  const auto winner = match.winner();
  if (!winner) {
    return fmt::format("{} has {} and {} has {}; {} win. {} is to move.", name_of_seat(playthrough, 0),
                       counted(match.mines_of(0), "mine"), name_of_seat(playthrough, 1), match.mines_of(1),
                       match.field().mines() / 2 + 1, letter_of(match.movers().front()));
  }
  const std::size_t loser = 1 - *winner;
  const std::string names = name_of_seat(playthrough, *winner) + " beat " + name_of_seat(playthrough, loser);
  const std::string score = fmt::format("{} to {}", counted(match.mines_of(*winner), "mine"), match.mines_of(loser));
  if (!match.forfeit()) return fmt::format("{} by {}.", names, score);
  return fmt::format("{} by forfeit ({}), at {}.", names, name_of(match.forfeit()->verdict), score);
}

minesweeper::Picture replay_picture(const Playthrough& playthrough) {
  const FlagsMatch match = replayed(playthrough);
  minesweeper::Picture picture{{panel_of(match)}, {}};
  const std::size_t picks = match.picks().size();
  for (std::size_t index = picks - std::min(picks, picks_told); index < picks; ++index) {
    picture.caption.push_back(told(match, index, playthrough.seat));
  }
  picture.caption.push_back(standing(match, playthrough));
  return picture;
}

}  // namespace arena::games::flags
