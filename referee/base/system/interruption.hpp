#pragma once

#include <string>

namespace arena::referee {

/// From now on Ctrl-C, SIGTERM and SIGHUP end the program through `end_abruptly`.
void catch_interruptions();

/// From now on they only make `interrupted` true, so that finished work can be stored.
/// The program ends anyway at a second signal, or if it has not ended by itself within two seconds.
void defer_interruptions();

bool interrupted();

/// Ends the program by the signal that interrupted it, as its shell expects.
[[noreturn]] void end_by_interruption();

/// Stops every thread, removes the temporary files, and exits with `status`, or by the signal `status - 128`.
/// A signal handler may call it.
[[noreturn]] void end_abruptly(int status);

/// Has `end_abruptly` remove each path that begins with `prefix`. For one thread at a time, and a few prefixes.
void remove_at_abrupt_end(const std::string& prefix);

}  // namespace arena::referee
