#include "referee/agents/recipe/mistakes.hpp"

#include <algorithm>
#include <cctype>

#include "arena/core/text.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/blame.hpp"

namespace arena::referee {
namespace {

/// As in "main.rs:3" or "main.pas(3".
bool has_line_of(std::string_view text, const fs::path& source) {
  const std::string name = to_lower(source.filename().native());
  const std::size_t at = text.find(name);
  const std::string_view rest = at == std::string_view::npos ? "" : text.substr(at + name.size());
  return rest.size() > 1 && (rest[0] == ':' || rest[0] == '(') &&
         std::isdigit(static_cast<unsigned char>(rest[1])) != 0;
}

}  // namespace

bool names_own_mistake(const Ending& ending, const std::vector<std::string>& sources) {
  // A shell gives higher statuses for a program that could not start or was killed.
  constexpr int highest_own_status = 125;
  const std::string log = to_lower(ending.log);
  if (ending.cause != EndCause::exited || ending.code > highest_own_status || ending.hindrance > Hindrance::held_up ||
      hit_build_limit(ending) || tells_of_shortage(ending.log) ||
      holds_any(log, {"signal", "killed", "internal", "linking", "assembling"})) {
    return false;
  }
  // Rust gives the place on the line after the error.
  bool follows_error = false;
  for (const std::string_view line : split(log, "\n")) {
    const bool is_error = holds_any(line, {"error:", "error[", ": error ", "fatal:"});
    const bool is_placed =
        std::ranges::any_of(sources, [&](const fs::path& source) { return has_line_of(line, source); });
    if (is_placed && (is_error || (follows_error && trim(line).starts_with("-->")))) return true;
    follows_error = is_error;
  }
  return false;
}

}  // namespace arena::referee
