#include <fmt/core.h>
#include <unistd.h>

#include "arena/core/text.hpp"
#include "referee/apps/server/organiser.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/served_tournament.hpp"

namespace arena::referee {
namespace {

std::string phase_text(const server::Phase& phase) {
  std::string text = phase.open ? "Submissions are open" : "Submissions are closed";
  if (phase.deadline) text += (phase.open ? " until " : " since ") + iso_moment(*phase.deadline, "");
  if (phase.frozen_at) text += "; the board is frozen at " + iso_moment(*phase.frozen_at, "");
  return text + (phase.released ? "; the final standings are released" : "; the final standings are secret") + ".\n";
}

void throw_switch(server::Ledger& ledger, const server::Rules& rules, const std::string& action) {
  using server::Switch;
  const Moment moment = server::now();
  if (action == "release" && phase_now(rules, ledger).open)
    throw InputError("submissions are still open; wait for the deadline, or 'close' first");
  if (action == "reopen" && ledger.when(Switch::released))
    throw InputError("the final standings are released, so submissions cannot reopen");
  if (action == "freeze") ledger.set(Switch::frozen, moment);
  if (action == "close") ledger.set(Switch::closed, moment);
  if (action == "reopen") ledger.set(Switch::closed, std::nullopt);
  if (action == "release") ledger.set(Switch::released, moment);
  if (action != "unfreeze") return;
  ledger.atomically([&] {
    ledger.set(Switch::frozen, std::nullopt);
    ledger.set(Switch::unfrozen, std::nullopt);
    ledger.set(Switch::unfrozen, moment);
  });
}

ExitStatus administer(const GameRegistry& /*games*/, const Arguments& command_line) {
  const ServedTournament served = served_tournament(command_line);
  const std::string action = command_line.text("ACTION");
  const std::string what = command_line.text("WHAT");
  const bool needs_object = action == "tokens" || action == "reissue" || action == "revoke" || action == "export";
  if (needs_object == what.empty())
    throw InputError(fmt::format("'{}' takes {}; see 'arena admin --help'", action,
                                 needs_object ? "one more argument" : "nothing more"));

  if (action == "tokens") {
    const Roster roster = read_roster(what);
    server::Ledger ledger(served.out);
    const std::size_t before = ledger.participants().size();
    Given{"", what}.blamed([&] { issue_tokens(ledger, roster, print_result); });
    print_note(fmt::format("made {}; only their hashes are kept, so save this list",
                           counted(ledger.participants().size() - before, "token")));
    return exit_done;
  }
  if (!server::Ledger::exists(served.out))
    throw InputError(served.out, 0, "no server has used this folder; give its --out");
  server::Ledger ledger(served.out);
  if (action == "reissue") {
    print_result(reissue_token(ledger, what));
  } else if (action == "revoke") {
    print_note(fmt::format("revoked the token of {}; their submissions stay", revoke_token(ledger, what).name));
  } else if (action == "export") {
    const std::size_t count = export_submissions(ledger, phase_now(served.rules, ledger), what);
    print_note(fmt::format(
        "exported the work of {0}. To grade it: arena grade ASSIGNMENT.toml {1}/submissions --roster {1}/roster.csv",
        counted(count, "participant"), shell_quoted(what)));
  } else {
    throw_switch(ledger, served.rules, action);
    const server::Phase phase = phase_now(served.rules, ledger);
    print_result(phase_text(phase) +
                 (action == "status" ? "\n" + participants_table(ledger, phase, wants_colour(STDOUT_FILENO)) : ""));
  }
  return exit_done;
}

}  // namespace

Command admin_command(const GameRegistry& /*games*/) {
  const std::vector<Option> own = {
      {.name = "ACTION",
       .help =
           "status; tokens ROSTER; reissue WHO; revoke WHO; freeze or unfreeze the board; close or reopen submissions; "
           "release the final standings; export DIR for 'arena grade'.",
       .required = true,
       .choices = {"status", "tokens", "reissue", "revoke", "freeze", "unfreeze", "close", "reopen", "release",
                   "export"}},
      {"WHAT", "", "The roster, the participant's id, email or name, or the folder."}};
  std::vector<Option> options = served_tournament_options();
  options.insert(options.begin() + 1, own.begin(), own.end());
  return {"admin",
          "Manage a served tournament: tokens, freezing, the final, export.",
          {"arena admin cup.toml tokens roster.csv >> tokens.csv", "arena admin cup.toml release"},
          options,
          administer};
}

}  // namespace arena::referee
