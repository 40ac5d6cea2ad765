#pragma once

#include "referee/base/system/descriptor.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// Rules under which a process reads only what `order` lets it and writes only its scratch folder. A plugin gets no
/// rights at all, as its files come from the broker. Empty if this machine has no Landlock.
referee::Descriptor landlock_ruleset(const Order& order);

bool enforce_landlock(const referee::Descriptor& ruleset);

}  // namespace arena::host
