#pragma once

#include <string>
#include <string_view>

#include "arena/mms/messages.hpp"

namespace arena::games::mms {

/// `text` as a cell keeps it: cut short, and as in mms with a question mark for what is not printable ASCII.
std::string cell_text(std::string_view text);

/// Reads one line of a program's output, without its newline. False if mms would ignore it.
bool parse_command_line(std::string_view line, v1::Action& action);

}  // namespace arena::games::mms
