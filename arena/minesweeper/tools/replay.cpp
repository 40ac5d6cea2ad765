#include "arena/minesweeper/tools/replay.hpp"

#include <fmt/core.h>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/solver/logic.hpp"

namespace arena::games::minesweeper {
namespace {

constexpr std::size_t most_lines = 200;
constexpr std::size_t longest_note_line = 160;

Panel final_panel(const Review& review) {
  const Minefield& field = review.field;
  Panel panel = panels_of(position_of(field)).front();
  for (int cell = 0; field.laid() && cell < field.grid().cells(); ++cell) {
    if (field.number(cell) == mine_number) panel.tiles[cell].face = Face::mine;
  }
  if (field.start()) panel.tiles[*field.start()].mark = Mark::start;
  for (const Step& step : review.steps) {
    for (const int flag : step.flags) {
      if (!field.is_open(flag)) panel.tiles[flag].face = Face::flag;
    }
    for (const Reveal& reveal : step.reveals) {
      if (reveal.judgement == Judgement::free) panel.tiles[reveal.cell].mark = Mark::start;
      if (is_guess(reveal.judgement)) panel.tiles[reveal.cell].mark = Mark::guess;
    }
  }
  if (field.exploded()) panel.tiles[*field.exploded()].face = Face::exploded;
  return panel;
}

std::optional<Panel> panel_before_loss(const Review& review, const Step& step) {
  const Position position = position_before(review, step);
  const auto risks = risks_in(position);
  if (!risks) return std::nullopt;
  const auto certainties = mapped(*risks, [](double risk) { return certainty_of(risk, 1.0); });
  Panel panel = panels_of(position, certainties, *risks).front();
  panel.title = "Before the last step";
  panel.tiles[*review.field.exploded()].mark = Mark::guess;
  return panel;
}

/// A line for each reveal that was not certain and for each new note.
std::vector<std::string> step_lines(const Review& review) {
  const Grid& grid = review.field.grid();
  std::vector<std::string> lines;
  std::string_view last_note;
  for (std::size_t index = 0; index < review.steps.size(); ++index) {
    const Step& step = review.steps[index];
    const std::size_t lines_before = lines.size();
    for (const Reveal& reveal : step.reveals) {
      if (reveal.judgement == Judgement::certain) continue;
      lines.push_back(fmt::format("step {}: {} was {}", index + 1, grid.name_of(reveal.cell), describe(grid, reveal)));
    }
    if (!step.note.empty() && (step.note != last_note || lines.size() > lines_before)) {
      lines.push_back(fmt::format("step {}: note: {}", index + 1, excerpt(step.note, longest_note_line)));
      last_note = step.note;
    }
  }
  if (lines.size() > most_lines) {
    lines[most_lines / 2] = fmt::format("({} lines are left out)", lines.size() - most_lines);
    lines.erase(lines.begin() + most_lines / 2 + 1, lines.end() - most_lines / 2);
  }
  return lines;
}

}  // namespace

std::string describe(const Grid& grid, const Reveal& reveal) {
  const std::string guess = fmt::format("a guess with a {} risk", percent_text(reveal.risk));
  switch (reveal.judgement) {
    case Judgement::free:
      return "the protected first reveal";
    case Judgement::certain:
      return "certainly safe";
    case Judgement::fair_guess:
      return fmt::format("{}; no cell was safe, and the least risk was {}", guess, percent_text(reveal.least_risk));
    case Judgement::coin_toss:
      return guess + ", between two cells that nothing could ever tell apart";
    case Judgement::pocket_guess:
      return guess + ", in a sealed pocket that needed such a guess sooner or later";
    case Judgement::rash_guess:
      return fmt::format("{}, when {} had only {}", guess, grid.name_of(reveal.safest_cell),
                         percent_text(reveal.least_risk));
    case Judgement::needless_guess:
      return fmt::format("{}, when a safe cell was available at {}", guess, grid.name_of(reveal.safest_cell));
    case Judgement::known_mine:
      return "certainly a mine";
    case Judgement::unjudged:
      break;
  }
  return "revealed in a position too hard to count";
}

std::string summary(const Review& review) {
  std::size_t certain = 0;
  std::size_t guesses = 0;
  double survival = 1;
  for (const Step& step : review.steps) {
    for (const Reveal& reveal : step.reveals) {
      certain += reveal.judgement == Judgement::certain ? 1 : 0;
      guesses += is_guess(reveal.judgement) ? 1 : 0;
      survival *= 1 - reveal.risk;
    }
  }
  const std::string counts =
      fmt::format("{}: {} and {} {}", counted(review.steps.size(), "step"), counted(certain, "certain reveal"), guesses,
                  guesses == 1 ? "guess" : "guesses");
  if (guesses == 0) return counts + ".";
  return fmt::format("{}; the chance of surviving such risks is {}.", counts, percent_text(survival));
}

std::string explain_loss(const Grid& grid, const Reveal& fatal) {
  std::string_view verdict = is_guess(fatal.judgement) ? "Bad luck" : "Bad luck or a mistake";
  if (is_mistake(fatal.judgement)) verdict = "A mistake";
  return fmt::format("{}: {} was {}.", verdict, grid.name_of(fatal.cell), describe(grid, fatal));
}

Picture replay_picture(const Review& review) {
  Picture picture{{final_panel(review)}, step_lines(review)};
  picture.caption.push_back(summary(review));
  if (review.field.exploded()) {
    const Step& last = review.steps.back();
    if (std::optional<Panel> before = panel_before_loss(review, last)) {
      picture.panels.front().title = "At the end";
      picture.panels.insert(picture.panels.begin(), std::move(*before));
    }
    picture.caption.push_back(explain_loss(review.field.grid(), last.reveals.back()));
  }
  return picture;
}

}  // namespace arena::games::minesweeper
