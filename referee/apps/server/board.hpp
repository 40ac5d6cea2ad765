#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "referee/apps/server/contest.hpp"

namespace arena::referee::server {

/// The two leaderboards, kept ready as JSON so that a request for one costs next to nothing.
class Board {
 public:
  explicit Board(const Contest& contest);

  /// Works them out again, and makes the same entrants the current ones of the run folders. For one thread.
  void refresh();

  std::string open_json() const;
  /// Empty until the final is both complete and released.
  std::optional<std::string> final_json() const;

 private:
  /// The entrant of each upload that has been judged, by their ids.
  using Judged = std::map<std::int64_t, std::int64_t>;

  Judged judged(Round round, const std::vector<Upload>& uploads) const;
  /// The organiser's entrants, and then those of the uploads that have been judged.
  std::vector<StoredEntrant> listed(Round round, const std::vector<Upload>& uploads, const Judged& entrant_of) const;
  std::string standings_of(Round round, const std::vector<StoredEntrant>& entrants) const;

  const Contest& contest_;
  /// The organiser's own entrants, in each round.
  std::map<Round, std::vector<StoredEntrant>> house_;
  mutable std::mutex mutex_;
  std::string open_json_;
  std::optional<std::string> final_json_;
};

}  // namespace arena::referee::server
