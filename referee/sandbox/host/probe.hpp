#pragma once

namespace arena::host {

/// Tries each mechanism in a child process, and returns the `Ability` bits of those that work.
int probe_abilities();

}  // namespace arena::host
