#pragma once

#include "referee/sandbox/host/watch.hpp"

namespace arena::host {

/// Whether the job's scratch folder, with the deleted files that it still holds, is over its cap. Each entry counts
/// for at least a block, and folders nested too deep to follow are over any cap. It does not allocate.
bool scratch_is_overfull(const RunningJob& job);

}  // namespace arena::host
