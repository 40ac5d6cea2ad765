#include "referee/apps/debug/gdb.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

/// Arena becomes a host, which loads a plugin or in turn becomes a program. Each has a `main`, and Arena has an `act`.
std::string way_to_agent(AgentKind kind) {
  if (kind == AgentKind::stdio) return "tcatch exec\nrun\ntcatch exec\ncontinue\ntbreak main\ncontinue\n";
  if (kind == AgentKind::source || kind == AgentKind::plugin) return "tcatch exec\nrun\nbreak act\ncontinue\n";
  refuse_gdb();
}

}  // namespace

void refuse_gdb() {
  throw InputError(
      "--gdb is for C and C++, so leave it out. In Python, write breakpoint() where it is to stop. For Java, set "
      "JAVA_TOOL_OPTIONS=-agentlib:jdwp=transport=dt_socket,server=y,address=localhost:5005 and attach a debugger");
}

void become_gdb(const std::vector<std::string>& arguments, AgentKind kind) {
  const std::string program = Installation::current().program();
  // Without the hook, a second `run` would start what Arena had become.
  const std::string script =
      fmt::format("set breakpoint pending on\ndefine hook-run\nwith confirm off -- exec-file {}\nend\n{}",
                  shell_quoted(program), way_to_agent(kind));
  const Descriptor file(::memfd_create("gdb-script", 0));
  if (!file || !write_all(file.get(), script)) throw_system_error("cannot write a script for gdb");
  std::vector<std::string> command = {"gdb",    "-q",   "-x", fmt::format("/proc/self/fd/{}", file.get()),
                                      "--args", program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  ::execvp("gdb", pointers_to(command).data());
  throw InputError("--gdb needs gdb, which is not on the PATH; install the package gdb");
}

}  // namespace arena::referee
