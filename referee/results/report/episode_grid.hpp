#pragma once

#include <optional>
#include <vector>

#include "referee/results/report/page.hpp"
#include "referee/results/report/report.hpp"

namespace arena::referee {

/// The episodes that a report holds: a row for each entrant, best first, and a column for each instance shown.
struct EpisodeGrid {
  struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;
  };

  std::vector<StoredEntrant> entrants;
  std::vector<Slot> slots;
  /// Column by column; empty where there is no record.
  std::vector<std::optional<Verdict>> verdicts;
  /// The worst episode of each entrant that played one.
  std::vector<Cell> worst;
  /// The page has the elements "scores-N" and "outcomes-N" for each run of this many columns.
  std::size_t block_columns = 1;

  std::size_t index_of(Cell cell) const { return cell.column * entrants.size() + cell.row; }
};

/// Chooses the grid's instances and writes their episodes' outcomes into `page`.
EpisodeGrid add_episodes(Page& page, const GameInfo& game, const Store& store, const Standings& standings,
                         const ReportOptions& options);

}  // namespace arena::referee
