#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "arena/core/json_text.hpp"
#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/tools/replay.hpp"
#include "arena/minesweeper/tools/tools.hpp"

namespace arena::games::minesweeper {

/// Embedded from viewer.js.
std::string_view embedded_viewer();

namespace {

constexpr std::int64_t units_an_overlay = 400'000'000;
constexpr std::size_t most_changes = 200'000, longest_note = 500;

/// In thousandths. Only a certainty is 0 or 1000.
int thousandths(double risk) {
  if (risk == 0 || risk == 1) return static_cast<int>(1000 * risk);
  return std::clamp(static_cast<int>(std::lround(1000 * risk)), 1, 999);
}

/// The chance of a mine in every hidden cell, position after position, each as its changes from the one before.
class Overlay {
 public:
  explicit Overlay(const Review& review) : review_(review), codes_(review.field.grid().cells(), same_as_rest) {}

  /// Null where the position is too hard to count, or the episode has had its share of work.
  JsonText before(const Step& step) {
    if (spent_ || change_count_ > most_changes) return {};
    const Position position = position_before(review_, step);
    const std::optional<std::vector<double>> risks = count_risks(position, budget_);
    spent_ = !risks;
    if (!risks) return {};

    std::vector<int> values(codes_.size());
    std::ranges::transform(*risks, values.begin(), thousandths);
    const int rest = commonest_doubt(values);
    JsonText changes = JsonText::array({rest});
    for (int cell = 0; cell < position.size(); ++cell) {
      const int code = values[cell] == rest ? same_as_rest : values[cell];
      if (position.is_clue(cell) || std::exchange(codes_[cell], code) == code) continue;
      changes.push(cell);
      changes.push(code);
      ++change_count_;
    }
    return changes;
  }

 private:
  /// Most hidden cells touch no clue, and share one value that moves with every step.
  static constexpr int same_as_rest = -1;

  static int commonest_doubt(const std::vector<int>& values) {
    std::array<int, 1001> counts{};
    for (const int value : values) ++counts[value];
    return static_cast<int>(std::max_element(counts.begin() + 1, counts.end() - 1) - counts.begin());
  }

  const Review& review_;
  counting::Budget budget_{units_an_overlay};
  bool spent_ = false;
  std::vector<int> codes_;
  std::size_t change_count_ = 0;
};

/// A certain reveal, as most are, is its cell alone.
JsonText reveal_json(const Grid& grid, const Reveal& reveal) {
  if (reveal.judgement == Judgement::certain) return JsonText::object({{"cell", reveal.cell}});
  JsonText json = JsonText::object({{"cell", reveal.cell}, {"text", describe(grid, reveal)}});
  if (is_guess(reveal.judgement)) json.set("risk", thousandths(reveal.risk));
  if (is_mistake(reveal.judgement)) json.set("safer", reveal.safest_cell);
  return json;
}

JsonText steps_json(const Review& review) {
  Overlay overlay(review);
  std::set<int> flagged;
  JsonText steps = JsonText::array();
  for (const Step& step : review.steps) {
    JsonText reveals = JsonText::array();
    for (const Reveal& reveal : step.reveals) reveals.push(reveal_json(review.field.grid(), reveal));
    JsonText json = JsonText::object({{"open", step.open_before}, {"reveals", reveals}});
    const bool protected_reveal = !step.reveals.empty() && step.reveals.front().judgement == Judgement::free;
    if (!protected_reveal) json.set("risks", overlay.before(step));
    std::vector<int> new_flags = step.flags;
    std::erase_if(new_flags, [&](int cell) { return !flagged.insert(cell).second; });
    if (!new_flags.empty()) json.set("flags", new_flags);
    if (!step.note.empty()) json.set("note", excerpt(step.note, longest_note));
    steps.push(json);
  }
  return steps;
}

std::string faces_of(const Minefield& field) {
  std::string faces;
  for (int cell = 0; field.laid() && cell < field.grid().cells(); ++cell) {
    faces += field.number(cell) == mine_number ? '*' : static_cast<char>('0' + field.number(cell));
  }
  return faces;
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
  const Minefield& field = review.field;
  return JsonText::object({{"width", field.grid().width},
                           {"height", field.grid().height},
                           {"mines", field.mines()},
                           {"faces", faces_of(field)},
                           {"opened", std::vector(field.opened().begin(), field.opened().end())},
                           {"steps", steps_json(review)},
                           {"summary", summary(review)},
                           {"loss", loss_json(review)}})
      .text();
}

}  // namespace arena::games::minesweeper
