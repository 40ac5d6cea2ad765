#pragma once

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// Returns an exit status, and prints what it was refused.
int run_control(const ControlTask& task);

}  // namespace arena::host
