#include "referee/agents/build/opening_headers.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view standard_headers =
    "algorithm any array assert.h atomic bits/stdc++.h bitset cassert cctype cerrno cfloat charconv chrono cinttypes "
    "climits cmath complex condition_variable cstdarg cstddef cstdint cstdio cstdlib cstring ctime ctype.h deque "
    "exception filesystem float.h forward_list fstream functional future initializer_list iomanip ios iosfwd iostream "
    "istream iterator limits limits.h list map math.h memory mutex new numeric optional ostream queue random regex set "
    "sstream stack stdbool.h stddef.h stdexcept stdint.h stdio.h stdlib.h string string.h string_view thread time.h "
    "tuple type_traits unistd.h unordered_map unordered_set utility valarray variant vector";

/// The lines of a source without their comments, up to the first that is continued or is hard to read.
class CodeLines {
 public:
  explicit CodeLines(std::string_view text) : rest_(text) {}

  /// The next that is not blank; empty at the end, and "\" for such a line.
  std::string next() {
    std::string code;
    while (!rest_.empty() && (in_comment_ || trim(code).empty())) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      if (trim(line).ends_with('\\') || line.find('\0') != std::string_view::npos) return "\\";
      rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
      if (!add_code(line, code)) return "\\";
    }
    return std::string(trim(code));
  }

 private:
  /// Of a raw string, or of a digit separator.
  static bool may_be_prefix(std::string_view code) {
    return !code.empty() && std::isalnum(static_cast<unsigned char>(code.back())) != 0 && !code.ends_with("include");
  }

  /// False if it is not plain where a quotation ends.
  bool add_code(std::string_view line, std::string& code) {
    while (!line.empty() && (in_comment_ || !line.starts_with("//"))) {
      const bool turns = line.starts_with(in_comment_ ? "*/" : "/*");
      if (!in_comment_ && (line.front() == '"' || line.front() == '\'')) {
        const std::string_view quoted = line.substr(0, line.find(line.front(), 1) + 1);
        if (quoted.empty() || quoted.find('\\') != std::string_view::npos || may_be_prefix(code)) return false;
        code += quoted;
        line.remove_prefix(quoted.size());
        continue;
      }
      if (!in_comment_) code += turns ? ' ' : line.front();
      in_comment_ ^= turns;
      line.remove_prefix(turns ? 2 : 1);
    }
    return true;
  }

  std::string_view rest_;
  bool in_comment_ = false;
};

/// What follows `#NAME`, if the line is that directive.
std::optional<std::string> operand_of(std::string_view line, std::string_view name) {
  if (!line.starts_with('#') || !trim(line.substr(1)).starts_with(name)) return std::nullopt;
  return std::string(trim(trim(line.substr(1)).substr(name.size())));
}

std::optional<std::string> enclosed(const std::string& text, char opening, char closing) {
  if (text.size() < 3 || text.front() != opening || text.find(closing, 1) != text.size() - 1) return std::nullopt;
  return text.substr(1, text.size() - 2);
}

/// No standard or SDK header uses such a name.
bool is_own_guard(const std::string& name) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  const auto fits = [&](char letter) {
    return is_capital(letter) || letter == '_' || (letter >= '0' && letter <= '9');
  };
  const std::string_view stem = trim(name, "_");
  return (stem.ends_with("_H") || stem.ends_with("_HPP")) && is_capital(name.front()) && !name.starts_with("ARENA") &&
         std::ranges::all_of(name, fits);
}

/// The compiler's built-in macros cannot be defined and undefined without a trace.
bool is_own_macro(const std::string& name) {
  constexpr std::size_t longest = 100;
  const auto fits = [](unsigned char letter) { return letter == '_' || (letter < 128 && std::isalnum(letter) != 0); };
  return !name.empty() && name.size() <= longest && !name.starts_with("__") && name != "_Pragma" &&
         std::ranges::all_of(name, fits);
}

class OpeningReader {
 public:
  explicit OpeningReader(const Submission& submission) : submission_(submission) {}

  /// Whether all of the file was understood, so that what follows it may be read too.
  bool read(const fs::path& path) {
    constexpr std::size_t most_seen = 40;
    const auto file = std::ranges::find(submission_.files, path.lexically_normal().string(), &ArchivedFile::path);
    if (file == submission_.files.end() || seen_.size() > most_seen || !seen_.insert(file->path).second) return false;
    CodeLines lines(file->content);
    for (std::string line; !(line = lines.next()).empty();) {
      if (!take(line, lines, path.parent_path())) return false;
    }
    return true;
  }

  Opening opening;

 private:
  bool take(const std::string& line, CodeLines& lines, const fs::path& folder) {
    if (const auto guard = operand_of(line, "ifndef ")) {
      return is_own_guard(*guard) && !opening.macros.contains(*guard) && seen_.insert(*guard).second &&
             operand_of(lines.next(), "define ") == guard;
    }
    if (const auto definition = operand_of(line, "define ")) return add_macro(*definition);
    const std::optional<std::string> included = operand_of(line, "include");
    if (!included) return operand_of(line, "pragma ") == "once";
    if (const auto name = enclosed(*included, '<', '>')) return add(*name);
    const std::optional<std::string> own = enclosed(*included, '"', '"');
    return own && read(folder / *own);
  }

  bool add_macro(const std::string& definition) {
    constexpr std::size_t most_macros = 100;
    const std::string name = definition.substr(0, definition.find_first_of(" \t("));
    if (!opening.headers.empty() || opening.macros.size() == most_macros || !is_own_macro(name)) return false;
    opening.macros.insert(name);
    return true;
  }

  bool add(const std::string& name) {
    static const std::vector<std::string_view> standard = split(standard_headers);
    // Of two games' headers, the first defines ARENA_AGENT.
    const bool is_first_of_sdk =
        name.starts_with("arena/") && name.find("..") == std::string::npos && !std::exchange(has_sdk_, true);
    if (!is_first_of_sdk && std::ranges::count(standard, name) == 0) return opening.headers.contains(name);
    opening.headers.insert(name);
    return true;
  }

  const Submission& submission_;
  /// Files, and the names of their guards.
  std::set<std::string> seen_;
  bool has_sdk_ = false;
};

}  // namespace

Opening opening_of(const Submission& submission, const std::string& source) {
  OpeningReader reader(submission);
  reader.read(source);
  return std::move(reader.opening);
}

}  // namespace arena::referee
