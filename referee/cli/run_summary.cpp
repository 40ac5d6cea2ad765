#include "referee/cli/run_summary.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/results/standings/formats.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t most_named = 5;
constexpr std::size_t most_detail_lines = 12;

std::string indented(std::string_view detail) {
  const std::vector<std::string_view> lines = split(detail, "\n");
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), most_detail_lines); ++i) text += fmt::format("  {}\n", lines[i]);
  return lines.size() > most_detail_lines ? text + "  …\n" : text;
}

std::string and_more(const Slot& first, std::size_t count) {
  return count > 1 ? fmt::format("{} and {} more", first.name, count - 1) : first.name;
}

/// The entrant's commonest fault; or, for one that plays alone, its losses.
std::optional<Verdict> worth_explaining(const Standing& row, bool alone) {
  std::optional<Verdict> commonest;
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    const auto verdict = static_cast<Verdict>(i);
    if (is_fault(verdict) && row.count(verdict) > (commonest ? row.count(*commonest) : 0)) commonest = verdict;
  }
  if (row.count(Verdict::referee_error) > 0) return Verdict::referee_error;
  return !commonest && alone && row.count(Verdict::failed) > 0 ? Verdict::failed : commonest;
}

void explain_failures(const Standings& standings, const Store& store) {
  std::size_t explained = 0;
  for (const Standing& row : standings.rows) {
    const auto verdict = worth_explaining(row, standings.rows.size() == 1);
    if (!verdict || (++explained > most_named && verdict != Verdict::referee_error)) continue;
    const Slot slot = store.first_with(row.entrant, *verdict).value();
    // An entrant whose matches there are not all played has no record of its own yet.
    const std::string detail = indented(store.record(row.entrant, slot).value_or(Record()).outcome.detail);
    const std::string& name = row.entrant.name;
    if (verdict == Verdict::build_error) {
      print_note(fmt::format("\n{}: build_error\n{}", name, detail.substr(0, detail.size() - 1)));
    } else {
      print_note(fmt::format("\n{}: {} on {}\n{}  see it: {}", name, name_of(*verdict),
                             and_more(slot, row.count(*verdict)), detail,
                             replay_command_line(store.folder(), name, slot.name)));
    }
  }
  if (explained > most_named) {
    print_note(fmt::format("\nFor the others' faults: arena leaderboard {} --episodes",
                           shell_quoted(store.folder().string())));
  }
}

/// Solved episodes that ended alike, and not as they should have.
struct Remark {
  Slot first;
  std::string detail;
  std::size_t count = 0;
};

/// A game may let a result stand whatever follows it. Only the detail then tells that the agent died.
void explain_remarks(const Standings& standings, const Store& store) {
  const std::vector<StoredEntrant> entrants = mapped(standings.rows, &Standing::entrant);
  std::map<std::pair<std::size_t, std::string>, Remark> remarks;
  std::set<std::size_t> remarked;
  store.scan_remarks(entrants, [&](const Slot& slot, std::size_t entrant, const Record& record) {
    const std::string& detail = record.outcome.detail;
    if (record.damaged) return;
    remarked.insert(entrant);
    std::string kind = detail.substr(0, detail.find('\n'));
    std::erase_if(kind, [](char letter) { return letter >= '0' && letter <= '9'; });
    const auto own = std::distance(remarks.lower_bound({entrant, ""}), remarks.lower_bound({entrant + 1, ""}));
    if (std::cmp_less(own, most_named) || remarks.contains({entrant, kind})) {
      ++remarks.try_emplace({entrant, kind}, Remark{slot, detail}).first->second.count;
    }
  });
  std::set<std::size_t> named;
  for (const auto& [key, remark] : remarks) {
    if (named.insert(key.first); named.size() > most_named) break;
    const std::string& name = entrants[key.first].name;
    print_note(fmt::format("\n{}: solved, but cut short, on {}\n{}  see it: {}", name,
                           and_more(remark.first, remark.count), indented(remark.detail),
                           replay_command_line(store.folder(), name, remark.first.name)));
  }
  if (remarked.size() > most_named) {
    print_note(fmt::format("\nFor {} that were cut short: arena leaderboard {} --episodes",
                           counted(remarked.size() - most_named, "other"), shell_quoted(store.folder().string())));
  }
}

}  // namespace

std::string replay_command_line(const std::filesystem::path& folder, const std::string& agent,
                                const std::string& instance) {
  const bool looks_like_flag = agent.starts_with('-') || instance.starts_with('-');
  return fmt::format("arena replay {}{} {} {}", looks_like_flag ? "-- " : "", shell_quoted(folder.string()),
                     shell_quoted(agent), shell_quoted(instance));
}

ExitStatus print_run_summary(const Game& game, const Store& store, const std::string& format,
                             const ReportOptions& report) {
  const Standings standings = compute_standings(game, store, store.entrants());
  const bool table_shows_them = format == "table" && ::isatty(STDOUT_FILENO) != 0;
  for (std::size_t i = 0; !table_shows_them && i < std::min(standings.skipped.size(), most_named); ++i) {
    print_warning(fmt::format("skipped {}: {}", standings.skipped[i].instance, standings.skipped[i].reason));
  }
  print_result(format_standings(standings, format, wants_colour(STDOUT_FILENO)));
  explain_failures(standings, store);
  explain_remarks(standings, store);
  if (standings.run.shard.count == 1) {
    print_note("\nReport and replays: " + save_report(store, render_report(game, store, standings, report)).string());
  }
  const bool our_fault =
      std::ranges::any_of(standings.rows, [](const Standing& row) { return row.count(Verdict::referee_error) > 0; });
  return our_fault ? exit_referee_error : exit_done;
}

}  // namespace arena::referee
