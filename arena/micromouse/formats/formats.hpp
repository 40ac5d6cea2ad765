// The five maze formats. Each `looks_like` allows for mistakes, so that the reader gets to name them; each reader
// throws `InputError`; and each writer takes only a maze that its format can hold.
#pragma once

#include <string>
#include <vector>

#include "arena/core/source_file.hpp"
#include "arena/micromouse/formats/number_rows.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// Both the numeric and the square numeric format. `rows` is never empty, and the readers take no stray field.
bool looks_like_numeric(const std::vector<NumberRow>& rows);
Maze read_numeric(const SourceFile& file, const std::vector<NumberRow>& rows);
std::string write_numeric(const Maze& maze);
std::string write_square(const Maze& maze);

bool looks_like_num(const std::vector<NumberRow>& rows);
Maze read_num(const SourceFile& file, const std::vector<NumberRow>& rows);
std::string write_num(const Maze& maze);

bool looks_like_drawing(const SourceFile& file);
Maze read_drawing(const SourceFile& file);
std::string write_drawing(const Maze& maze);

bool looks_like_binary(const SourceFile& file);
Maze read_binary(const SourceFile& file);
std::string write_binary(const Maze& maze);

}  // namespace arena::games::micromouse
