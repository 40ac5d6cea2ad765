#include "referee/agents/build/opening_headers.hpp"

#include <algorithm>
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

/// The lines of a source without their comments, up to the first that is continued with a backslash.
class CodeLines {
 public:
  explicit CodeLines(std::string_view text) : rest_(text) {}

  /// The next that is not blank; empty at the end, and "\" for one that is continued.
  std::string next() {
    std::string code;
    while (!rest_.empty() && (in_comment_ || trim(code).empty())) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      if (trim(line).ends_with('\\') || line.find('\0') != std::string_view::npos) return "\\";
      rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
      add_code(line, code);
    }
    return std::string(trim(code));
  }

 private:
  void add_code(std::string_view line, std::string& code) {
    while (!line.empty() && (in_comment_ || !line.starts_with("//"))) {
      const bool turns = line.starts_with(in_comment_ ? "*/" : "/*");
      if (!in_comment_) code += turns ? ' ' : line.front();
      in_comment_ ^= turns;
      line.remove_prefix(turns ? 2 : 1);
    }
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

  std::set<std::string> headers;

 private:
  bool take(const std::string& line, CodeLines& lines, const fs::path& folder) {
    if (const auto guard = operand_of(line, "ifndef ")) {
      return is_own_guard(*guard) && seen_.insert(*guard).second && operand_of(lines.next(), "define ") == guard;
    }
    const std::optional<std::string> included = operand_of(line, "include");
    if (!included) return operand_of(line, "pragma ") == "once";
    if (const auto name = enclosed(*included, '<', '>')) return add(*name);
    const std::optional<std::string> own = enclosed(*included, '"', '"');
    return own && read(folder / *own);
  }

  bool add(const std::string& name) {
    static const std::vector<std::string_view> standard = split(standard_headers);
    // Of two games' headers, the first defines ARENA_AGENT.
    const bool is_first_of_sdk =
        name.starts_with("arena/") && name.find("..") == std::string::npos && !std::exchange(has_sdk_, true);
    if (!is_first_of_sdk && std::ranges::count(standard, name) == 0) return headers.contains(name);
    headers.insert(name);
    return true;
  }

  const Submission& submission_;
  /// Files, and the names of their guards.
  std::set<std::string> seen_;
  bool has_sdk_ = false;
};

}  // namespace

std::set<std::string> opening_headers(const Submission& submission, const std::string& source) {
  OpeningReader reader(submission);
  reader.read(source);
  return std::move(reader.headers);
}

}  // namespace arena::referee
