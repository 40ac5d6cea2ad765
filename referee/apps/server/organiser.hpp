#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "referee/apps/server/ledger.hpp"
#include "referee/base/sheets/roster.hpp"

namespace arena::referee::server {

// What the organiser does, on the server's own machine, whether or not it is running. `who` is an id, email or name.

/// Enrols or updates the roster, and gives `deliver` a CSV of tokens for those who are new. It is the only time that
/// they are shown, so nothing is kept if `deliver` throws.
void issue_tokens(Ledger& ledger, const Roster& roster, const std::function<void(std::string_view csv)>& deliver);
/// The same CSV, for one participant, whose old token stops working.
std::string reissue_token(Ledger& ledger, const std::string& who);
Participant revoke_token(Ledger& ledger, const std::string& who);

/// A table of the participants.
std::string participants_table(const Ledger& ledger, const Phase& phase, bool colour);

/// Writes submissions/ with each participant's last upload by the deadline, as `arena grade` takes them; roster.csv;
/// and history/ with every upload. Returns how many participants submitted.
std::size_t export_submissions(const Ledger& ledger, const Phase& phase, const std::filesystem::path& folder);

}  // namespace arena::referee::server
