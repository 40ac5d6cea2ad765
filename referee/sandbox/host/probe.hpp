#pragma once

namespace arena::host {

/// Tries each mechanism in a child process, writes the `Abilities`, and returns an exit status.
int probe_abilities();

}  // namespace arena::host
