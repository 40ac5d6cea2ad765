#pragma once

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// In a confined job: loads the order's plugin and answers the referee's frames until it hangs up.
[[noreturn]] void host_plugin(const Order& order);

}  // namespace arena::host
