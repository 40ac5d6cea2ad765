// The broker of a kernel that has neither Landlock nor seccomp notifications, such as gVisor or Linux 4.18.
//
// The filter stops a denied call for the broker, which traces the job. No such call ever goes ahead: it is skipped, or
// becomes a `recvmsg` that collects the file which the broker opened. Without a tracer these calls fail, and if the
// tracer dies the job dies with it.
#pragma once

#include <sys/types.h>

#include "referee/sandbox/host/file_gate.hpp"

namespace arena::host {

/// In a job, before its filter is loaded: has the warden start a broker, and waits until that traces this process.
bool submit_to_tracer(pid_t warden);

/// In the broker: answers the job's calls until it has ended. `socket` came from `submit_to_tracer`.
void trace_job(pid_t job, int socket, FileGate& gate);

/// Whether this process can stop a child at a filtered call, and read its memory.
bool tracing_works();

}  // namespace arena::host
