#include "referee/apps/grading/output/commands.hpp"

#include <fmt/core.h>

#include "referee/apps/grading/assignment/handout_paths.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// What the student calls their agent, from the folder that they work in.
std::string agent_argument(const Handin& handin, const Part& part) {
  if (!part.file.empty()) return part.file;
  if (!std::filesystem::is_directory(handin.path)) return handin.path.filename();
  const Paths entries = entries_of(handin.path);
  return entries.size() == 1 ? entries[0].filename() : ".";
}

std::string run_folder(const Part& part) { return shell_quoted("runs/" + safe_file_name(part.name)); }

}  // namespace

std::string run_command(const Assignment& assignment, const Part& part, const Handin& handin) {
  const Limits usual = limits_for(*part.game);
  const SetPlaces places = handout_places(assignment);
  std::string command =
      fmt::format("arena run {} {}", part.game->info().id, shell_quoted("mine=" + agent_argument(handin, part)));
  for (const Given& set : part.sets) command += " --on " + shell_quoted(handout_text(set, places));
  for (const auto& [key, value] : part.settings) command += " --set " + shell_quoted(fmt::format("{}={}", key, value));
  if (part.seed != 0) command += fmt::format(" --seed {}", part.seed);
  if (part.limits.cpu_seconds != usual.cpu_seconds) command += fmt::format(" --cpu-limit {}", part.limits.cpu_seconds);
  if (part.limits.wall_seconds != limits_for(*part.game, part.limits.cpu_seconds).wall_seconds) {
    command += fmt::format(" --wall-limit {}", part.limits.wall_seconds);
  }
  if (part.limits.memory_mib != usual.memory_mib) command += fmt::format(" --memory-limit {}", part.limits.memory_mib);
  return command + " --out " + run_folder(part);
}

std::string replay_command(const Part& part, const std::string& instance) {
  return fmt::format("arena replay {} mine {}{}", run_folder(part), instance.starts_with('-') ? "-- " : "",
                     shell_quoted(instance));
}

}  // namespace arena::referee::grading
