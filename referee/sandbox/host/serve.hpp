#pragma once

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// Turns this process into a warden (see referee/sandbox/client/warden.hpp), which exits when the referee goes. The
/// call returns only in the confined process of a job with no command. The process must have one thread.
const Order& serve_jobs();

}  // namespace arena::host
