#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/text_protocol.hpp"
#include "arena/maze/maze.hpp"

// An answer as text: three lists of rooms, each ended by -1.
namespace arena::games::maze {

struct ParsedAnswer {
  Answer answer;
  /// Why each part that has no list has none.
  std::vector<std::string> remarks;
};

/// Takes any text. A garbled or missing list costs its own part alone, and what follows the third is passed over.
ParsedAnswer parse_answer(std::string_view text);

/// A line for each part. Every part has a list.
std::string write_answer(const Answer& answer);

/// For a program that reads a maze on stdin and prints its answer.
std::unique_ptr<TextProtocol> make_text_protocol();

}  // namespace arena::games::maze
