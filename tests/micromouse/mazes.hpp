#pragma once

#include <string>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/source_file.hpp"
#include "arena/micromouse/generator.hpp"
#include "arena/micromouse/maze_files.hpp"

namespace arena::games::micromouse {

/// Its only route is up 1, right 4, down 1.
inline const std::string hook =
    "o---o---o---o---o---o\n"
    "|                   |\n"
    "o   o---o---o---o   o\n"
    "| S             | G |\n"
    "o---o---o---o---o---o\n";

inline Maze read_text(const std::string& text) { return read_maze(SourceFile("maze.txt", text)); }

/// The message with which `call` refuses its input.
template <class Call>
std::string refusal_of(Call call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.problems().front().text();
  }
  return "accepted";
}

inline Maze generated(std::string_view name, int seed) {
  KeyedStream random(hash_of({name, std::to_string(seed)}));
  return generate_maze(recipe_named(name).value(), random);
}

}  // namespace arena::games::micromouse
