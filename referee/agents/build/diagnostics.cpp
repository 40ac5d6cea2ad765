#include "referee/agents/build/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

/// The kernel enforces the limits of the compiler's own children, so only their complaints tell of those.
EndCause cause_of(const Ending& ending) {
  if (ending.broke_limit()) return ending.cause;
  if (holds_any(ending.log, {"CPU time limit exceeded"})) return EndCause::cpu_limit;
  if (holds_any(ending.log, {"out of memory allocating", "memory exhausted"})) return EndCause::memory_limit;
  if (holds_any(ending.log, {"File size limit exceeded"})) return EndCause::scratch_limit;
  return ending.cause;
}

/// Whether our own figures bear out a complaint of a limit.
bool used_up_limit(const Ending& ending, const Limits& limits) {
  if (ending.cpu_seconds > 0.9 * limits.cpu_seconds) return true;
  return cause_of(ending) == EndCause::memory_limit && ending.hindrance != Hindrance::low_memory_limit &&
         ending.peak_bytes > limits.memory_mib * mebibyte * 9 / 10;
}

/// Whether the compiler named a line, or the linker a symbol.
bool objects_to_source(const Ending& ending) {
  const auto names_line = [](std::string_view line) {
    const std::size_t end = std::min(line.find(": error: "), line.find(": fatal error: "));
    return end != std::string_view::npos && end > 0 && std::isdigit(static_cast<unsigned char>(line[end - 1])) != 0;
  };
  return std::ranges::any_of(split(ending.log, "\n"), names_line) ||
         holds_any(ending.log, {"undefined reference to", "multiple definition of"});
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
  if (holds_any(ending.log, {": Permission denied", "file not found: "})) {
    return "\nThe compiler is denied all files but the submission's own, the SDK's and the system's.";
  }
  if (holds_any(ending.log, {": No such file or directory"})) {
    return "\nThe compiler sees only what was submitted: give an agent of several files as a folder or an archive.";
  }
  return "";
}

}  // namespace

bool hit_build_limit(const Ending& ending) { return cause_of(ending) >= EndCause::cpu_limit; }

bool ran_out_of_time(const Ending& ending) {
  return cause_of(ending) == EndCause::cpu_limit || cause_of(ending) == EndCause::wall_limit;
}

std::optional<Doubt> doubt_about_build(const Ending& ending, const Limits& limits, const std::string& driver) {
  if (ending.cause == EndCause::wall_limit) {
    if (ending.hindrance == Hindrance::none) return std::nullopt;
    return Doubt{fmt::format("the compiler was held up, and had not finished after {:g} s", limits.wall_seconds), true};
  }
  if (ending.broke_limit() || ending.cause == EndCause::signalled) return doubt_about(ending, limits);
  if (holds_any(ending.log, {driver + ": fatal error: "}) && holds_any(ending.log, {" signal terminated program "}) &&
      ending.hindrance < Hindrance::killed && !used_up_limit(ending, limits)) {
    return Doubt{"the compiler was killed from outside, as when the machine runs out of memory", true};
  }
  const bool ran_short = tells_of_shortage(ending.log) || hit_build_limit(ending) ||
                         holds_any(ending.log, {"internal compiler error", " signal "});
  if (used_up_limit(ending, limits) || (!ran_short && objects_to_source(ending))) return std::nullopt;
  if (ending.hindrance > Hindrance::held_up) return doubt_about(ending, limits);
  return open_doubt("the compiler failed, and not for a mistake that it could name", ending, limits, ending.log);
}

std::string build_failure(const Ending& ending, const Limits& limits) {
  switch (cause_of(ending)) {
    case EndCause::cpu_limit:
      return fmt::format("compiling it took more than the time limit of {:g} s", limits.cpu_seconds);
    case EndCause::wall_limit:
      return fmt::format("the compiler was still waiting after {:g} s: does the source include a device?",
                         limits.wall_seconds);
    case EndCause::memory_limit:
      return fmt::format("compiling it took more than the limit of {} MiB of memory", limits.memory_mib);
    case EndCause::scratch_limit:
      return "compiling it wrote more than the limit on output: look for a huge array with initial values";
    default:
      return "it does not compile:" + first_lines(ending.log) + advice(ending);
  }
}

std::string defined_twice(std::string_view what, const std::vector<std::string>& sources) {
  return fmt::format(
      "'{}' and '{}' both have {}\nEvery source in the folder is compiled into one program. If one of them is a backup "
      "copy or a test,\nmove it out of the folder, or end its name with .txt.",
      excerpt(sources.at(0), 80), excerpt(sources.at(1), 80), what);
}

std::string link_advice(const Ending& ending, const std::vector<std::string>& sources) {
  const std::size_t complaint = ending.log.find("multiple definition of");
  if (complaint == std::string::npos) return "";
  // The linker names one object just before its complaint, and the other just after.
  const auto source_ending_at = [&](std::size_t end) {
    const std::size_t start = end == std::string::npos ? 0 : ending.log.find_last_not_of("0123456789", end - 1) + 1;
    const auto number = static_cast<std::size_t>(parse_integer(ending.log.substr(start, end - start)).value_or(0));
    return number > 0 && number <= sources.size() ? sources[number - 1] : "";
  };
  const std::vector<std::string> both = {source_ending_at(ending.log.find(".o:", complaint)),
                                         source_ending_at(ending.log.rfind(".o:", complaint))};
  if (both[0].empty() || both[1].empty()) return "";
  return "\n" + defined_twice("a definition of the same name", both) +
         "\nIf it comes from a header that both include, mark it 'inline' there.";
}

}  // namespace arena::referee
