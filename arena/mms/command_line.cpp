#include "arena/mms/command_line.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <optional>

#include "arena/core/text.hpp"
#include "arena/mms/stats.hpp"

namespace arena::games::mms {
namespace {

/// More than a cell can show, here or in mms.
constexpr std::size_t longest_text = 32;

enum class Arguments { none, count, stat, cell, cell_and_letter, cell_and_text };

struct Syntax {
  std::string_view name;
  v1::Command command;
  Arguments arguments = Arguments::none;
};

/// The commonest come first.
constexpr std::array<Syntax, 29> syntaxes = {{
    {"setText", v1::COMMAND_SET_TEXT, Arguments::cell_and_text},
    {"setColor", v1::COMMAND_SET_COLOR, Arguments::cell_and_letter},
    {"setWall", v1::COMMAND_SET_WALL, Arguments::cell_and_letter},
    {"wallFront", v1::COMMAND_WALL_FRONT, Arguments::count},
    {"wallLeft", v1::COMMAND_WALL_LEFT, Arguments::count},
    {"wallRight", v1::COMMAND_WALL_RIGHT, Arguments::count},
    {"moveForward", v1::COMMAND_MOVE_FORWARD, Arguments::count},
    {"turnLeft", v1::COMMAND_TURN_LEFT},
    {"turnRight", v1::COMMAND_TURN_RIGHT},
    {"wasReset", v1::COMMAND_WAS_RESET},
    {"mazeWidth", v1::COMMAND_MAZE_WIDTH},
    {"mazeHeight", v1::COMMAND_MAZE_HEIGHT},
    {"wallBack", v1::COMMAND_WALL_BACK, Arguments::count},
    {"wallFrontLeft", v1::COMMAND_WALL_FRONT_LEFT, Arguments::count},
    {"wallFrontRight", v1::COMMAND_WALL_FRONT_RIGHT, Arguments::count},
    {"wallBackLeft", v1::COMMAND_WALL_BACK_LEFT, Arguments::count},
    {"wallBackRight", v1::COMMAND_WALL_BACK_RIGHT, Arguments::count},
    {"moveForwardHalf", v1::COMMAND_MOVE_FORWARD_HALF, Arguments::count},
    {"turnLeft90", v1::COMMAND_TURN_LEFT},
    {"turnRight90", v1::COMMAND_TURN_RIGHT},
    {"turnLeft45", v1::COMMAND_TURN_LEFT_45},
    {"turnRight45", v1::COMMAND_TURN_RIGHT_45},
    {"ackReset", v1::COMMAND_ACK_RESET},
    {"getStat", v1::COMMAND_GET_STAT, Arguments::stat},
    {"clearWall", v1::COMMAND_CLEAR_WALL, Arguments::cell_and_letter},
    {"clearColor", v1::COMMAND_CLEAR_COLOR, Arguments::cell},
    {"clearAllColor", v1::COMMAND_CLEAR_ALL_COLOR},
    {"clearText", v1::COMMAND_CLEAR_TEXT, Arguments::cell},
    {"clearAllText", v1::COMMAND_CLEAR_ALL_TEXT},
}};

/// Takes the first word off `rest`, and the spaces after it.
std::string_view take_word(std::string_view& rest) {
  const std::string_view word = rest.substr(0, rest.find(' '));
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ', word.size())));
  return word;
}

std::optional<int> take_integer(std::string_view& rest) {
  const std::optional<std::int64_t> number = parse_integer(take_word(rest));
  if (!number || *number < INT_MIN || *number > INT_MAX) return std::nullopt;
  return static_cast<int>(*number);
}

bool take_cell(std::string_view& rest, v1::Action& action) {
  const std::optional<int> x = take_integer(rest);
  const std::optional<int> y = take_integer(rest);
  action.set_x(x.value_or(0));
  action.set_y(y.value_or(0));
  return x && y;
}

bool read_arguments(Arguments arguments, std::string_view rest, v1::Action& action) {
  switch (arguments) {
    case Arguments::none:
      return rest.empty();
    case Arguments::count:
      // mms reads a count that is no integer as 0.
      action.set_count(rest.empty() ? 1 : take_integer(rest).value_or(0));
      return rest.empty();
    case Arguments::stat:
      action.set_text(cell_text(rest));
      return Stats().named(rest).has_value();
    case Arguments::cell:
      return take_cell(rest, action) && rest.empty();
    case Arguments::cell_and_letter:
    case Arguments::cell_and_text:
      if (!take_cell(rest, action)) return false;
      action.set_text(cell_text(rest));
      return arguments == Arguments::cell_and_text || rest.size() == 1;
  }
  return false;
}

}  // namespace

std::string cell_text(std::string_view text) {
  std::string kept(text.substr(0, longest_text));
  std::ranges::replace_if(kept, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return kept;
}

bool parse_command_line(std::string_view line, v1::Action& action) {
  std::string_view rest = trim(line);
  const auto* const syntax = std::ranges::find(syntaxes, take_word(rest), &Syntax::name);
  if (syntax == syntaxes.end()) return false;
  action.Clear();
  action.set_command(syntax->command);
  return read_arguments(syntax->arguments, rest, action);
}

}  // namespace arena::games::mms
