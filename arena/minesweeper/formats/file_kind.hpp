#pragma once

#include "arena/core/source_file.hpp"

namespace arena::games::minesweeper {

enum class FileKind { unknown, plain, mbf, rawvf, uci, position };

/// What a file looks like, by its content, even if it has mistakes.
FileKind kind_of(const SourceFile& file);

}  // namespace arena::games::minesweeper
