#pragma once

namespace arena::host {

/// From now on, this process answers its warden as referee/sandbox/protocol/where.hpp says, with the frames that lie in
/// `object`: a loaded library's path, or "" for the program. `object` must stay valid.
void tell_stack_when_asked(const char* object);

}  // namespace arena::host
