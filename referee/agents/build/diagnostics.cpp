#include "referee/agents/build/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

bool says(const Ending& ending, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases,
                             [&](std::string_view words) { return ending.log.find(words) != std::string::npos; });
}

/// The kernel enforces the limits of the compiler's own children, so only their complaints tell of those.
EndCause cause_of(const Ending& ending) {
  if (ending.broke_limit()) return ending.cause;
  if (says(ending, {"CPU time limit exceeded"})) return EndCause::cpu_limit;
  if (says(ending, {"out of memory allocating", "memory exhausted"})) return EndCause::memory_limit;
  if (says(ending, {"File size limit exceeded"})) return EndCause::scratch_limit;
  return ending.cause;
}

/// Without the random names of the compiler's own temporary files, such as ccX4fQ2z.s.
std::string without_temporary_names(std::string_view line) {
  constexpr std::size_t name_size = 8;
  if (line.starts_with("cc") && line.size() > name_size && line.substr(name_size).starts_with(".s:")) {
    return "assembly" + std::string(line.substr(name_size + 2));
  }
  return std::string(line);
}

std::string first_lines(std::string_view log) {
  constexpr std::size_t most_lines = 24;
  constexpr std::size_t most_width = 240;
  const std::vector<std::string_view> lines = split(log, "\r\n");
  std::string text;
  for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
    std::string line = without_temporary_names(lines[index]);
    std::ranges::replace(line, '\t', ' ');
    text += "\n" + excerpt(line, most_width);
  }
  return lines.size() > most_lines ? text + "\n..." : text;
}

std::string advice(const Ending& ending) {
  if (says(ending, {": Permission denied", "file not found: "})) {
    return "\nThe compiler is denied all files but the submission's own, the SDK's and the system's.";
  }
  if (says(ending, {": No such file or directory"})) {
    return "\nThe compiler sees only what was submitted: give an agent of several files as a folder or an archive.";
  }
  return "";
}

}  // namespace

bool hit_build_limit(const Ending& ending) { return cause_of(ending) >= EndCause::cpu_limit; }

bool tells_of_full_disk(const Ending& ending) { return says(ending, {"No space left", "quota exceeded"}); }

bool may_be_the_machines_doing(const Ending& ending) {
  return ending.cause == EndCause::wall_limit || ending.cause == EndCause::signalled || tells_of_full_disk(ending) ||
         says(ending, {"Killed signal", "[Killed]", "Resource temporarily unavailable"});
}

std::string build_failure(const Ending& ending, const Limits& limits) {
  switch (cause_of(ending)) {
    case EndCause::cpu_limit:
      return fmt::format("compiling it took more than the time limit of {:g} s", limits.cpu_seconds);
    case EndCause::wall_limit:
      return fmt::format("the compiler was still waiting after {:g} s", limits.wall_seconds);
    case EndCause::memory_limit:
      return fmt::format("compiling it took more than the limit of {} MiB of memory", limits.memory_mib);
    case EndCause::scratch_limit:
      return "compiling it wrote more than the limit on output: look for a huge array with initial values";
    default:
      return "it does not compile:" + first_lines(ending.log) + advice(ending);
  }
}

}  // namespace arena::referee
