#pragma once

namespace arena::referee {

/// From now on Ctrl-C, SIGTERM and SIGHUP only make `interrupted` true, so that finished work can be stored.
/// The program ends anyway at a second signal, or if it has not ended by itself within two seconds.
void defer_interruptions();

bool interrupted();

/// Ends the program by the signal that interrupted it, as its shell expects.
[[noreturn]] void end_by_interruption();

}  // namespace arena::referee
