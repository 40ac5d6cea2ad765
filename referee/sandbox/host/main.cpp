// arena-host: a warden, whose jobs load a plugin or run a command. See referee/sandbox/client/warden.hpp.
#include <cerrno>
#include <cstdio>
#include <string>

#include "referee/sandbox/host/control.hpp"
#include "referee/sandbox/host/plugin_host.hpp"
#include "referee/sandbox/host/probe.hpp"
#include "referee/sandbox/host/serve.hpp"

int main(int count, char** words) {
  using namespace arena::host;
  const std::string_view mode = count >= 2 ? words[1] : "";
  if (mode == "--probe") return probe_abilities();
  if (mode == "--control" && count == 3) return run_control(ControlTask::decode(words[2]));
  if (mode != "--serve") {
    std::fputs("arena-host is started by arena, and is of no use by itself\n", stderr);
    return 2;
  }
  // So that an agent's last lines are in its log even if it is killed.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // A failed assertion prints it.
  static std::string name = "agent";
  program_invocation_short_name = name.data();
  host_plugin(serve_jobs());
}
