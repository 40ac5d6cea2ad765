#pragma once

#include <string>

namespace arena::referee {

/// What keeps compilers and programs, which open files for themselves, from those that are not theirs.
enum class FileGuard {
  /// They cannot be run confined.
  none,
  /// They run as another user, so files that all users may read are open to them.
  second_user,
  /// A broker that traces them opens each file for them.
  tracer,
  /// A broker opens each file for them.
  broker,
  landlock,
};

/// What this machine offers. Each was tried, and not merely asked about.
struct Mechanisms {
  bool seccomp = false;
  bool landlock = false;
  /// By ARENA_LANDLOCK=off in the environment.
  bool landlock_switched_off = false;
  /// A program's denied calls can be named.
  bool notifications = false;
  bool broker = false;
  /// Tried only where there is no other broker.
  bool tracer = false;
  /// The referee is root, and can run jobs as another user.
  bool second_user = false;
  /// The kernel refuses memory beyond a limit, between the warden's looks.
  bool data_limit = false;
  /// A job's memory lies at the same addresses in every run.
  bool fixed_addresses = false;

  /// As gVisor is, whose CPU times grow with the machine's load.
  bool is_emulated() const { return !data_limit; }

  /// Found once. Under `FileGuard::second_user`, files that this process makes from then on are closed to others.
  static const Mechanisms& of_this_machine();

  FileGuard file_guard() const;
  /// As runs record it: "rlimits, seccomp, landlock, uid".
  std::string summary() const;
  /// Throws an `InputError` that names `--no-sandbox` if not even plugins can be confined.
  void require_seccomp() const;
};

}  // namespace arena::referee
