#pragma once

#include <string>

#include "referee/sandbox/client/mechanisms.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// The seccomp allow-list for `profile`, as the kernel takes it but for `host::own_id_placeholder`.
std::string seccomp_program(Profile profile, bool has_rivals, const Mechanisms& mechanisms);

}  // namespace arena::referee
