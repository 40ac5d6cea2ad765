#include "referee/apps/check/warnings.hpp"

#include <algorithm>
#include <set>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

std::optional<SourceLine> own_line_before(std::string_view line, std::string_view mark, const Submission& submission) {
  const std::size_t end = line.find(mark);
  return end == std::string_view::npos ? std::nullopt : source_line_at(line.substr(0, end), submission);
}

std::string in_plain_words(std::string_view warning) {
  const bool lacks_return = warning.starts_with("control reaches end of non-void function") ||
                            warning.starts_with("no return statement in function");
  if (lacks_return) return "warning: a 'return' is missing: the function can end here without giving its value";
  return "warning: " + excerpt(warning, 240);
}

}  // namespace

std::vector<SourceLine> find_warnings(std::string_view log, const Submission& submission) {
  constexpr std::string_view mark = ": warning: ";
  constexpr std::string_view caller_mark = " at ";
  std::vector<SourceLine> warnings;
  std::set<std::string> seen;
  // One that lies in a library's header is put at the student's call of it, or else at the first note in their source.
  std::optional<SourceLine> caller;
  std::string unplaced;
  for (const std::string_view line : split(log, "\n")) {
    std::optional<SourceLine> place;
    if (const std::size_t at = line.find(mark); at != std::string_view::npos) {
      unplaced = in_plain_words(line.substr(at + mark.size()));
      place = own_line_before(line, mark, submission);
      if (!place) place = caller;
      caller.reset();
    } else if (trim(line).starts_with("inlined from ") && line.rfind(caller_mark) != std::string_view::npos) {
      const std::string_view call = trim(line.substr(line.rfind(caller_mark) + caller_mark.size()), ",:");
      if (!caller) caller = source_line_at(call, submission);
    } else {
      place = own_line_before(line, ": note: ", submission);
    }
    if (!place || unplaced.empty()) continue;
    place->cause = std::exchange(unplaced, "");
    if (seen.insert(place->text()).second) warnings.push_back(std::move(*place));
  }
  std::ranges::stable_partition(
      warnings, [](const SourceLine& warning) { return warning.cause.find("[-Wunused") == std::string::npos; });
  return warnings;
}

}  // namespace arena::referee
