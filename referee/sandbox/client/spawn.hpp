#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace arena::referee {

/// Starts one of the referee's own helpers. It gets no descriptors but `control` as 3 and `output` as 1 and 2 (either
/// may be -1), and little environment but that given. It has a process group of its own, so that a Ctrl-C reaches only
/// the referee, but no session, which the scheduler may treat as a group that is slower to switch to.
pid_t spawn_helper(const std::vector<std::string>& command, const std::vector<std::string>& environment, int control,
                   int output);

/// Makes this process such a helper, but it keeps its descriptors 0 to 2 and its process group.
[[noreturn]] void exec_on_terminal(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                                   int control);

/// Waits for a child, and returns its status as `waitpid` gives it.
int reap(pid_t child);

}  // namespace arena::referee
