#pragma once

#include <optional>
#include <vector>

#include "referee/apps/grading/assignment/late_policy.hpp"
#include "referee/base/config/config_table.hpp"
#include "referee/base/sheets/moment.hpp"

namespace arena::referee::server {

/// The `[server]` table of a tournament file or an assignment.
struct Rules {
  /// The sets of the final. With none, the public sets are generated again from the secret.
  std::vector<Given> hidden;
  std::optional<Moment> deadline;
  /// From this moment the board shows no later submission.
  std::optional<Moment> freeze;
  bool pseudonyms = false;
  /// For each participant, in any 24 hours.
  std::size_t quota = 20;
  /// For each participant.
  int tries_a_minute = 10;
  /// How many times a new upload to a ladder meets rivals.
  std::size_t meetings = 5;
  std::size_t upload_bytes = 0;
  std::optional<Given> listen;
  /// An assignment gives points, and has no board and no final.
  bool is_assignment = false;
  /// Of an assignment. Late work is taken too, until the deadline.
  grading::LatePolicy late;
};

Rules rules_from(const ConfigTable& file);

Moment now();

}  // namespace arena::referee::server
