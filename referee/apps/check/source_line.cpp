#include "referee/apps/check/source_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
  return trim(text.substr(0, text.find('\n')));
}

}  // namespace

std::string SourceLine::text() const {
  return fmt::format("{}:{}: {}\n{:>5} | {}", file, line, cause, line, excerpt(code, 160));
}

std::optional<SourceLine> source_line_at(std::string_view place, const Submission& submission) {
  std::int64_t number = 0;
  for (std::size_t colon = 0; (colon = place.rfind(':')) != std::string_view::npos; place = place.substr(0, colon)) {
    const std::optional<std::int64_t> last = parse_integer(place.substr(colon + 1));
    if (!last) break;
    number = *last;
  }
  const std::string path = std::filesystem::path(place).lexically_normal();
  const auto file = std::ranges::find(submission.files, path, &ArchivedFile::path);
  if (number <= 0 || file == submission.files.end()) return std::nullopt;
  return SourceLine{path, static_cast<std::size_t>(number), std::string(line_of(file->content, number))};
}

}  // namespace arena::referee
