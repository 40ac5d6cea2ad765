// The parts of an assignment whose game has several seats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/runs/entrants/entrant_list.hpp"

namespace arena::referee::grading {

/// Begins the name of each rival in a run folder, and of no submission.
inline constexpr std::string_view rival_prefix = "rival/";

/// Fills in the part's plan, rivals and rule. Throws `InputError`.
void read_rivals_and_rule(const ConfigTable& table, Part& part);

/// A rival's name, without `rival_prefix`, and its AGENT.
std::vector<Entry> rival_entries(const Part& part);

/// The file or folder of a rival that is the instructor's own; empty for one that comes with Arena.
std::optional<std::filesystem::path> own_code_of(const Entry& rival, const Game& game);

/// As NAME=AGENT, in the folder of a handout or a hosted grader.
std::string handout_rival(const Entry& rival, const Part& part);

/// Whether a handout has all that it takes to play the part.
bool has_public_rivals(const Part& part);

}  // namespace arena::referee::grading
