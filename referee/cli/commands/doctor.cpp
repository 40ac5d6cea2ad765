#include "referee/apps/check/doctor.hpp"

#include "referee/cli/command.hpp"

namespace arena::referee {
namespace {

ExitStatus run_doctor(const GameRegistry& /*games*/, const Arguments& /*arguments*/) {
  ExitStatus status = exit_done;
  for (const Finding& finding : examine_machine()) {
    print_finding(finding);
    if (finding.kind == Finding::Kind::problem) status = exit_check_failed;
  }
  return status;
}

}  // namespace

Command doctor_command(const GameRegistry& /*games*/) {
  return {.name = "doctor",
          .summary = "Say how this machine can confine agents",
          .examples = {"arena doctor"},
          .run = run_doctor};
}

}  // namespace arena::referee
