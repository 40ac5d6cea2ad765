#include "arena/minesweeper/rules/messages.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <utility>

#include "arena/core/proto_json.hpp"
#include "arena/minesweeper/v1/minesweeper.pb.h"

namespace arena::games::minesweeper {
namespace {

namespace v1 = arena::minesweeper::v1;

/// In the order of `FirstClick`.
constexpr std::array wire_rules = {v1::FIRST_CLICK_SAFE, v1::FIRST_CLICK_OPENING, v1::FIRST_CLICK_UNPROTECTED};

/// Appends cells up to the first that is off the board, and says what is wrong with that one.
template <class Indices>
std::optional<std::string> take_cells(const Indices& indices, const Grid& grid, std::string_view verb,
                                      std::vector<int>& cells) {
  cells.reserve(indices.size());
  for (const std::uint32_t index : indices) {
    if (std::cmp_greater_equal(index, grid.cells())) {
      // An index that an agent computed as negative is easier to recognise that way.
      return fmt::format("{} cell {}, which is off the {}x{} board: its cells are 0 to {}", verb,
                         static_cast<std::int32_t>(index), grid.width, grid.height, grid.cells() - 1);
    }
    cells.push_back(static_cast<int>(index));
  }
  return std::nullopt;
}

std::optional<std::string> take_all_cells(const v1::Action& message, const Grid& grid, Action& action) {
  if (auto fault = take_cells(message.flags(), grid, "flagged", action.flags)) return fault;
  if (auto fault = take_cells(message.reveal(), grid, "revealed", action.reveals)) return fault;
  for (const v1::Cell& cell : message.reveal_at()) {
    if (!grid.contains(cell.x(), cell.y())) {
      return fmt::format("revealed ({},{}), which is off the {}x{} board", cell.x(), cell.y(), grid.width, grid.height);
    }
    action.reveals.push_back(cell.y() * grid.width + cell.x());
  }
  return std::nullopt;
}

template <class Message>
Message parse_own(std::string_view bytes) {
  Message message;
  if (!parse_untrusted(bytes, message))
    throw std::logic_error("the referee sent a malformed " + std::string(message.GetTypeName()));
  return message;
}

}  // namespace

Action decode_action(std::string_view bytes, const Grid& grid) {
  v1::Action message;
  if (!parse_untrusted(bytes, message)) return {.fault = "sent bytes that are no minesweeper Action"};
  Action action{.note = message.note(), .give_up = message.give_up()};
  action.fault = take_all_cells(message, grid, action);
  return action;
}

std::string encode(const Action& action) {
  v1::Action message;
  message.mutable_reveal()->Add(action.reveals.begin(), action.reveals.end());
  message.mutable_flags()->Add(action.flags.begin(), action.flags.end());
  message.set_note(action.note);
  message.set_give_up(action.give_up);
  return message.SerializeAsString();
}

std::string action_as_json(std::string_view bytes) { return proto_json(bytes, v1::Action()); }

std::string encode(const Briefing& briefing) {
  v1::Briefing message;
  message.set_width(briefing.grid.width);
  message.set_height(briefing.grid.height);
  message.set_mines(briefing.mines);
  message.set_first_click(briefing.first_click ? wire_rules[static_cast<int>(*briefing.first_click)]
                                               : v1::FIRST_CLICK_GIVEN);
  return message.SerializeAsString();
}

Briefing decode_briefing(std::string_view bytes) {
  const auto message = parse_own<v1::Briefing>(bytes);
  Briefing briefing{{message.width(), message.height()}, message.mines()};
  const auto* rule = std::ranges::find(wire_rules, message.first_click());
  if (rule != wire_rules.end()) briefing.first_click = static_cast<FirstClick>(rule - wire_rules.begin());
  return briefing;
}

std::string encode_observation(const Minefield& field, std::span<const int> cells) {
  v1::Observation message;
  message.mutable_cells()->Add(cells.begin(), cells.end());
  message.mutable_numbers()->Reserve(static_cast<int>(cells.size()));
  for (const int cell : cells) message.add_numbers(field.number(cell));
  return message.SerializeAsString();
}

std::vector<Clue> decode_observation(std::string_view bytes) {
  const auto message = parse_own<v1::Observation>(bytes);
  std::vector<Clue> clues(message.cells_size());
  for (int i = 0; i < message.cells_size(); ++i) {
    clues[i] = {static_cast<int>(message.cells(i)), static_cast<int>(message.numbers(i))};
  }
  return clues;
}

}  // namespace arena::games::minesweeper
