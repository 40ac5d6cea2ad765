#include <set>

#include "arena/core/json_text.hpp"
#include "arena/minesweeper/tools/replay.hpp"
#include "arena/minesweeper/tools/tools.hpp"
#include "arena/minesweeper/web/board_json.hpp"

namespace arena::games::minesweeper {

/// Embedded from viewer.js.
std::string_view embedded_viewer();

namespace {

/// A certain reveal, as most are, is its cell alone.
JsonText reveal_json(const Grid& grid, const Reveal& reveal) {
  if (reveal.judgement == Judgement::certain) return JsonText::object({{"cell", reveal.cell}});
  JsonText json = JsonText::object({{"cell", reveal.cell}, {"text", describe(grid, reveal)}});
  if (is_guess(reveal.judgement)) json.set("risk", thousandths(reveal.risk));
  if (is_mistake(reveal.judgement)) json.set("safer", reveal.safest_cell);
  return json;
}

JsonText steps_json(const Review& review) {
  RiskOverlay overlay(review.field.grid());
  std::set<int> flagged;
  JsonText steps = JsonText::array();
  for (const Step& step : review.steps) {
    JsonText reveals = JsonText::array();
    for (const Reveal& reveal : step.reveals) reveals.push(reveal_json(review.field.grid(), reveal));
    JsonText json = JsonText::object({{"open", step.open_before}, {"reveals", reveals}});
    const bool protected_reveal = !step.reveals.empty() && step.reveals.front().judgement == Judgement::free;
    if (!protected_reveal)
      json.set("risks", overlay.spent() ? JsonText() : overlay.next(position_before(review, step)));
    std::vector<int> new_flags = step.flags;
    std::erase_if(new_flags, [&](int cell) { return !flagged.insert(cell).second; });
    if (!new_flags.empty()) json.set("flags", new_flags);
    if (!step.note.empty()) json.set("note", excerpt(step.note, longest_note));
    steps.push(json);
  }
  return steps;
}

JsonText loss_json(const Review& review) {
  if (!review.field.exploded()) return {};
  const Reveal& fatal = review.steps.back().reveals.back();
  return JsonText::object({{"cell", fatal.cell}, {"text", explain_loss(review.field.grid(), fatal)}});
}

}  // namespace

std::string_view MinesweeperTools::viewer_script() const { return embedded_viewer(); }

std::string MinesweeperTools::scene_json(const Playthrough& playthrough) const {
  const Review review = review_episode(playthrough);
  JsonText scene = field_json(review.field);
  scene.set("steps", steps_json(review));
  scene.set("summary", summary(review));
  scene.set("loss", loss_json(review));
  return scene.text();
}

}  // namespace arena::games::minesweeper
