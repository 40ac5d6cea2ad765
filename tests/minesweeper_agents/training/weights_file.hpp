#pragma once

#include <string>

#include "arena/core/source_file.hpp"
#include "plugins/minesweeper/strategy/model.hpp"

namespace arena::strategy {

/// The text of weights.inc. It has a line for each row of the model.
std::string format_model(const Model& model, std::string_view comment);
/// Reads the numbers of such a file, in order. Both throw `InputError`.
Model parse_model(const SourceFile& file);
Model read_model(const std::string& path);

}  // namespace arena::strategy
