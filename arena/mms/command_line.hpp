#pragma once

#include <string_view>

#include "arena/mms/v1/mms.pb.h"

namespace arena::games::mms {

/// Reads one line of a program's output, without its newline. False if mms would ignore it.
bool parse_command_line(std::string_view line, ::arena::mms::v1::Action& action);

}  // namespace arena::games::mms
