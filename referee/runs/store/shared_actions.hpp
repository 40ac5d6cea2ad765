#pragma once

#include "referee/runs/store/database.hpp"

namespace arena::referee {

/// Long action logs, which many entrants may have in common, kept once each under their digest. A record holds a
/// reference in place of such a log. For one thread at a time.
class SharedActions {
 public:
  explicit SharedActions(Database& database) : database_(database) {}

  /// What a record is to hold for `log`: itself if it is short, or else a reference.
  std::string keep(const std::string& log);
  /// The log for what a record holds; empty if that is lost or damaged.
  std::optional<std::string> find(std::string_view held) const;

  /// Drops the logs that are damaged, and those that no record refers to.
  void prune();
  /// SQL: whether the log of a row of `records` is lost.
  static constexpr std::string_view is_lost =
      "(length(actions) = 33 AND substr(actions, 1, 1) = x'00' AND actions NOT IN (SELECT reference FROM "
      "shared_actions))";

 private:
  Database& database_;
  /// Entrants are read in turn, and mostly have the same log as the last.
  mutable std::string last_reference_;
  mutable std::string last_log_;
};

}  // namespace arena::referee
