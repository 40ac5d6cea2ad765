#include <fmt/core.h>

#include <map>

#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/run_summary.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/cluster/shards.hpp"
#include "referee/runs/games/open_game.hpp"

namespace arena::referee {
namespace {

/// The shards of each run folder, by its path below `--out`. A task that died early leaves no run, and is only missing.
std::map<fs::path, std::vector<fs::path>> shards_by_run(const std::vector<std::string>& folders) {
  std::map<fs::path, std::vector<fs::path>> shards;
  for (const fs::path folder : folders) {
    bool found = false;
    for (const fs::path& inner : run_folders_in(folder)) {
      const fs::path run = inner.empty() ? folder : folder / inner;
      if (!Store(run, Store::Access::read).current()) continue;
      shards[inner].push_back(run);
      found = true;
    }
    if (!found) print_warning(fmt::format("{} holds no run", folder.string()));
  }
  if (shards.empty()) throw InputError("none of these folders holds a run");
  return shards;
}

ExitStatus merge(const GameRegistry& games, const Arguments& arguments) {
  const fs::path out = arguments.path("--out").value();
  ExitStatus status = exit_done;
  for (const auto& [inner, shards] : shards_by_run(arguments.all("DIR"))) {
    const fs::path merged = inner.empty() ? out : out / inner;
    const std::string incomplete = merge_shards(shards, merged);
    if (inner.empty()) {
      const Store store(merged, Store::Access::read);
      status =
          print_run_summary(game_of_run(games, store.info().conditions), store, arguments.text("--format", "table"));
    } else {
      print_note(fmt::format("merged {}", merged.string()));
    }
    if (incomplete.empty()) continue;
    print_warning(fmt::format("{}: missing or unfinished: shard {}. Play what is missing, and merge again",
                              merged.string(), incomplete));
    status = std::max(status, exit_check_failed);
  }
  return status;
}

}  // namespace

Command merge_command(const GameRegistry& /*games*/) {
  return {"merge",
          "Join the shards of a tournament or a graded class into one folder.",
          {"arena merge shards/* --out runs/final"},
          {{.name = "DIR",
            .help = "Folders written with --shard. A repeated one is harmless.",
            .required = true,
            .repeats = true},
           {.name = "--out", .value_name = "DIR", .help = "The folder to merge into.", .required = true},
           format_option({"table", "json", "csv", "md"})},
          merge};
}

}  // namespace arena::referee
