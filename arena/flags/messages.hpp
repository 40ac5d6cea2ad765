#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/minesweeper/rules/messages.hpp"

namespace arena::games::flags {

using minesweeper::Grid;

struct Briefing {
  Grid grid;
  int mines = 0;
};

struct Observation {
  std::vector<minesweeper::Clue> clues;
  std::vector<int> own_mines;
  std::vector<int> rival_mines;
};

/// The cell may be anywhere, also off the board.
struct Action {
  int x = 0;
  int y = 0;
  std::string note;
};

std::string encode(const Briefing& briefing);
std::string encode(const Observation& observation);
std::string encode(const Action& action);

Briefing decode_briefing(std::string_view bytes);
Observation decode_observation(std::string_view bytes);
/// Empty if the bytes are no Action.
std::optional<Action> decode_action(std::string_view bytes);
std::string action_as_json(std::string_view bytes);

}  // namespace arena::games::flags
