#pragma once

#include <optional>
#include <vector>

#include "referee/base/config/config_table.hpp"
#include "referee/base/sheets/moment.hpp"

namespace arena::referee::server {

/// The `[server]` table of a tournament file.
struct Rules {
  /// The sets of the final. With none, the public sets are generated again from the secret.
  std::vector<Given> hidden;
  std::optional<Moment> deadline;
  /// From this moment the board shows no later submission.
  std::optional<Moment> freeze;
  bool pseudonyms = false;
  /// For each participant, in any 24 hours.
  std::size_t quota = 20;
  std::size_t upload_bytes = 0;
  std::optional<Given> listen;
};

Rules rules_from(const ConfigTable& tournament);

Moment now();

}  // namespace arena::referee::server
