#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "arena/minesweeper/rules/minefield.hpp"

namespace arena::games::minesweeper {

/// An agent's action on a board. Every cell in it is on the board.
struct Action {
  std::vector<int> reveals;
  std::vector<int> flags;
  std::string note;
  bool give_up = false;
  /// What is wrong with the action, if anything is. `reveals` then holds the cells before the fault.
  std::optional<std::string> fault;
};

/// Takes any bytes.
Action decode_action(std::string_view bytes, const Grid& grid);
std::string encode(const Action& action);
std::string action_as_json(std::string_view bytes);

struct Briefing {
  Grid grid;
  int mines = 0;
  /// Empty where the referee has made the first reveal.
  std::optional<FirstClick> first_click;
};

std::string encode(const Briefing& briefing);
Briefing decode_briefing(std::string_view bytes);

struct Clue {
  int cell = 0;
  int number = 0;
};

/// An Observation of `cells`, which are open.
std::string encode_observation(const Minefield& field, std::span<const int> cells);
std::vector<Clue> decode_observation(std::string_view bytes);

}  // namespace arena::games::minesweeper
