#include "referee/apps/check/sanitizer_report.hpp"

#include <algorithm>
#include <array>

#include "arena/core/text.hpp"
#include "referee/agents/build/sanitizers.hpp"

namespace arena::referee {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> plain_words = {{
    {"heap-buffer-overflow", "an index or pointer went past the end of a vector or of allocated memory"},
    {"stack-buffer-overflow", "an index went past the end of a local array"},
    {"global-buffer-overflow", "an index went past the end of a global array"},
    {"heap-use-after-free", "memory was used after it was freed, as through a reference into a vector that has grown"},
    {"stack-use-after", "a local variable was used after its scope had ended"},
    {"double-free", "memory was freed twice"},
    {"bad-free", "something was freed that was never allocated"},
    {"stack-overflow", "the recursion is too deep, or a local array too large"},
    {"SEGV", "a bad pointer was used"},
    {"FPE", "a division by zero"},
    {"ABRT", "abort() was called"},
}};

std::optional<std::string_view> after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  return at == std::string_view::npos ? std::nullopt : std::optional(line.substr(at + marker.size()));
}

bool begins_report(std::string_view line) { return has_sanitizer_error(line) || line == thrown_exception_note; }

std::string cause_in(std::string_view line) {
  if (after(line, "execution reached the end of a value-returning function")) {
    return "a 'return' is missing: this function reached its end without giving a value";
  }
  if (const auto words = after(line, ": runtime error: ")) return std::string(*words);
  if (line == thrown_exception_note) return "the exception was thrown here";
  if (const auto condition = after(line, "Assertion '"); condition && line.starts_with('/')) {
    return "a standard container was misused, as with an index out of range; it requires '" +
           std::string(condition->substr(0, condition->rfind('\''))) + "'";
  }
  if (const auto condition = after(line, "Assertion ")) return "the assertion " + std::string(*condition);
  const auto summary = after(line, "SUMMARY: AddressSanitizer: ");
  if (!summary) return "";
  std::string kind(summary->substr(0, summary->find(' ')));
  for (const auto& [name, words] : plain_words) {
    if (kind.starts_with(name)) return std::string(words) + " (" + kind + ")";
  }
  return kind;
}

/// A frame is written as FILE:LINE after `stack_frame_mark`.
std::optional<SourceLine> own_frame(std::string_view line, const Submission& submission) {
  if (!line.starts_with(stack_frame_mark)) return std::nullopt;
  return source_line_at(line.substr(stack_frame_mark.size()), submission);
}

}  // namespace

bool has_sanitizer_error(std::string_view log) {
  return after(log, "ERROR: AddressSanitizer") || after(log, ": runtime error: ");
}

std::optional<SourceLine> find_crash_site(std::string_view log, const Submission& submission) {
  const Lines lines = split(log, "\n");
  // A long report may have lost its first line.
  std::size_t start = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) start = begins_report(lines[index]) ? index : start;

  std::optional<SourceLine> site;
  for (std::size_t index = start; index < lines.size() && !site; ++index) site = own_frame(lines[index], submission);
  // A failed assertion is printed just before the report of its abort.
  for (std::size_t index = start - std::min<std::size_t>(start, 3); site && index < lines.size(); ++index) {
    if (index >= start || after(lines[index], "Assertion ")) site->cause = cause_in(lines[index]);
    if (!site->cause.empty()) break;
  }
  return site;
}

}  // namespace arena::referee
