#include "arena/flags/messages.hpp"

#include <stdexcept>

#include "arena/core/proto_json.hpp"
#include "arena/flags/v1/flags.pb.h"

namespace arena::games::flags {

namespace v1 = arena::flags::v1;

std::string encode(const Briefing& briefing) {
  v1::Briefing message;
  message.set_width(briefing.grid.width);
  message.set_height(briefing.grid.height);
  message.set_mines(briefing.mines);
  return message.SerializeAsString();
}

std::string encode(const Observation& observation) {
  v1::Observation message;
  for (const minesweeper::Clue& clue : observation.clues) {
    message.add_cells(clue.cell);
    message.add_numbers(clue.number);
  }
  message.mutable_own_mines()->Add(observation.own_mines.begin(), observation.own_mines.end());
  message.mutable_rival_mines()->Add(observation.rival_mines.begin(), observation.rival_mines.end());
  return message.SerializeAsString();
}

std::string encode(const Action& action) {
  v1::Action message;
  message.set_x(action.x);
  message.set_y(action.y);
  message.set_note(action.note);
  return message.SerializeAsString();
}

Briefing decode_briefing(std::string_view bytes) {
  v1::Briefing message;
  if (!parse_untrusted(bytes, message)) throw std::logic_error("the referee sent a malformed Briefing");
  return {{message.width(), message.height()}, message.mines()};
}

Observation decode_observation(std::string_view bytes) {
  v1::Observation message;
  if (!parse_untrusted(bytes, message)) throw std::logic_error("the referee sent a malformed Observation");
  Observation observation{.own_mines = {message.own_mines().begin(), message.own_mines().end()},
                          .rival_mines = {message.rival_mines().begin(), message.rival_mines().end()}};
  for (int i = 0; i < message.cells_size(); ++i) {
    observation.clues.push_back({static_cast<int>(message.cells(i)), static_cast<int>(message.numbers(i))});
  }
  return observation;
}

std::optional<Action> decode_action(std::string_view bytes) {
  v1::Action message;
  if (!parse_untrusted(bytes, message)) return std::nullopt;
  return Action{message.x(), message.y(), message.note()};
}

std::string action_as_json(std::string_view bytes) { return proto_json(bytes, v1::Action()); }

}  // namespace arena::games::flags
