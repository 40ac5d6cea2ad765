#include "arena/core/json_text.hpp"
#include "arena/flags/replay.hpp"
#include "arena/flags/tools.hpp"
#include "arena/minesweeper/web/board_json.hpp"

namespace arena::games::flags {

/// Embedded from viewer.js.
std::string_view embedded_viewer();

namespace {

/// Only the viewer's own notes are in it, as only its own log is in a replay.
JsonText picks_json(const FlagsMatch& match, std::size_t viewer) {
  using minesweeper::Position;
  const minesweeper::Minefield& field = match.field();
  const Grid& grid = field.grid();
  Position seen{{grid.width, grid.height}, field.mines(), std::vector(grid.cells(), Position::hidden)};
  minesweeper::RiskOverlay overlay(grid);
  std::size_t open = 0;
  JsonText picks = JsonText::array();
  for (const Pick& pick : match.picks()) {
    for (; open < pick.open_before; ++open) seen.cells[field.opened()[open]] = field.number(field.opened()[open]);
    JsonText json =
        JsonText::object({{"seat", pick.seat}, {"cell", pick.cell}, {"open", open}, {"risks", overlay.next(seen)}});
    if (pick.seat == viewer && !pick.note.empty()) json.set("note", excerpt(pick.note, minesweeper::longest_note));
    picks.push(json);
    if (pick.hit) seen.cells[pick.cell] = Position::flagged;
  }
  return picks;
}

}  // namespace

std::string_view FlagsTools::viewer_script() const { return embedded_viewer(); }

std::string FlagsTools::scene_json(const Playthrough& playthrough) const {
  const FlagsMatch match = replayed(playthrough);
  JsonText scene = minesweeper::field_json(match.field());
  scene.set("names", JsonText::array({name_of_seat(playthrough, 0), name_of_seat(playthrough, 1)}));
  scene.set("seat", playthrough.seat);
  scene.set("picks", picks_json(match, playthrough.seat));
  scene.set("summary", standing(match, playthrough));
  return scene.text();
}

}  // namespace arena::games::flags
