#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arena/maze/maze.hpp"

// The game's protobuf messages as bytes, so that no other unit includes protobuf.
namespace arena::games::maze {

std::string encode_instance(const Maze& maze);
/// Throws `InputError` if the bytes are damaged.
Maze decode_instance(std::string_view bytes);

std::string encode_observation(const Maze& maze);
Maze decode_observation(std::string_view bytes);

std::string encode_action(const Answer& answer);
/// Empty if the bytes are no Action.
std::optional<Answer> decode_action(std::string_view bytes);
std::string action_as_json(std::string_view bytes);

}  // namespace arena::games::maze
