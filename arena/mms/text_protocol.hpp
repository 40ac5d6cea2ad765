#pragma once

#include <memory>

#include "arena/core/text_protocol.hpp"

namespace arena::games::mms {

/// mms's own protocol: a command on each line of stdout, and a line on stdin for each command that has a reply.
std::unique_ptr<TextProtocol> make_text_protocol();

}  // namespace arena::games::mms
