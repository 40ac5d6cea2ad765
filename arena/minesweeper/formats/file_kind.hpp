#pragma once

#include "arena/core/source_file.hpp"

namespace arena::games::minesweeper {

enum class FileKind { unknown, plain, mbf, rawvf, uci, position };

/// What a file looks like, by its content, even if it has mistakes.
FileKind kind_of(const SourceFile& file);

/// Whether the bytes hold as many mines as their MBF header promises, and at most some text after them.
bool has_mbf_length(std::string_view bytes);

}  // namespace arena::games::minesweeper
