#include "referee/agents/entry/starter_files.hpp"

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

const Submission& shipped_starters() {
  static const Submission starters = [] {
    const fs::path folder = Installation::current().data() / "templates";
    return fs::exists(folder) ? read_submission_as_laid_out(folder) : Submission();
  }();
  return starters;
}

bool is_copy(const ArchivedFile& file, const ArchivedFile& original) {
  // `arena new` puts these above it.
  constexpr long heading_lines = 2;
  if (fs::path(file.path).filename() != fs::path(original.path).filename()) return false;
  const std::string text = decode_text(file.content);
  const std::string given = decode_text(original.content);
  return !given.empty() && text.ends_with(given) &&
         std::ranges::count(text, '\n') <= std::ranges::count(given, '\n') + heading_lines;
}

}  // namespace

bool is_unchanged_starter(const ArchivedFile& file, const Recipes& recipes) {
  const auto holds_it = [&](const Submission& starter) {
    return std::ranges::any_of(starter.files, [&](const ArchivedFile& original) { return is_copy(file, original); });
  };
  return holds_it(shipped_starters()) || std::ranges::any_of(recipes, holds_it, &Recipe::starter);
}

}  // namespace arena::referee
