#include "referee/apps/server/phase.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "arena/core/errors.hpp"

namespace arena::referee::server {
namespace {

std::optional<Moment> earliest(std::optional<Moment> a, std::optional<Moment> b) {
  if (a && b) return std::min(a, b);
  return a ? a : b;
}

void refuse_if_impossible(const Phase& phase, const Rules& rules, const std::string& action) {
  if (rules.is_assignment && action != "close" && action != "reopen")
    throw InputError("an assignment has no leaderboard and no final; 'export' it, and grade that");
  if (action == "release" && phase.open)
    throw InputError("submissions are still open; wait for the deadline, or 'close' first");
  if (action == "reopen" && phase.released)
    throw InputError("the final standings are released, so submissions cannot reopen");
}

}  // namespace

Phase phase_now(const Rules& rules, const Ledger& ledger, Moment moment) {
  const std::optional<Moment> closed = ledger.when(Switch::closed);
  if (const std::optional<Moment> released = ledger.when(Switch::released)) {
    // A folder of version 1 may have been released without a note of when it had closed.
    return {.deadline = closed ? closed : earliest(rules.deadline, released), .open = false, .released = true};
  }
  const std::optional<Moment> unfrozen = ledger.when(Switch::unfrozen);
  const bool scheduled = rules.freeze && *rules.freeze <= moment && (!unfrozen || *unfrozen < *rules.freeze);
  return {.deadline = earliest(rules.deadline, closed),
          .open = !closed && (!rules.deadline || moment <= *rules.deadline),
          .frozen_at = earliest(ledger.when(Switch::frozen), scheduled ? rules.freeze : std::nullopt)};
}

void throw_switch(Ledger& ledger, const Rules& rules, const std::string& action, const std::string& actor) {
  const auto move = [&](Switch which, std::optional<Moment> when) {
    ledger.set(which, std::nullopt);
    ledger.set(which, when);
  };
  ledger.atomically([&] {
    const Phase phase = phase_now(rules, ledger);
    refuse_if_impossible(phase, rules, action);
    if (action == "freeze") ledger.set(Switch::frozen, now());
    if (action == "close" && !phase.released) ledger.set(Switch::closed, now());
    if (action == "reopen") ledger.set(Switch::closed, std::nullopt);
    if (action == "unfreeze") {
      ledger.set(Switch::frozen, std::nullopt);
      move(Switch::unfrozen, now());
    }
    if (action == "release") {
      move(Switch::closed, phase.deadline);
      ledger.set(Switch::released, now());
    }
    ledger.log(actor, action);
  });
  const Moment thrown = now();
  while (action == "freeze" && now() == thrown) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

}  // namespace arena::referee::server
