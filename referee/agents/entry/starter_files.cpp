#include "referee/agents/entry/starter_files.hpp"

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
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
  if (fs::path(file.path).filename() != fs::path(original.path).filename()) return false;
  const std::string text = decode_text(file.content);
  const std::string given = decode_text(original.content);
  // `arena new` puts comments above it.
  const auto is_comment = [](std::string_view line) { return line.starts_with("# ") || line.starts_with("//"); };
  return !given.empty() && text.ends_with(given) &&
         std::ranges::all_of(split(std::string_view(text).substr(0, text.size() - given.size()), "\n"), is_comment);
}

}  // namespace

bool is_unchanged_starter(const ArchivedFile& file, const Recipes& recipes) {
  const auto holds_it = [&](const Submission& starter) {
    return std::ranges::any_of(starter.files, [&](const ArchivedFile& original) { return is_copy(file, original); });
  };
  return holds_it(shipped_starters()) || std::ranges::any_of(recipes, holds_it, &Recipe::starter);
}

bool is_python_agent(const ArchivedFile& file) {
  return file.path.ends_with(".py") && file.content.find("def act(") != std::string::npos;
}

Submission without_idle_starters(const Submission& submission, const Recipes& recipes) {
  Submission work = submission;
  std::erase_if(work.files, [&](const ArchivedFile& file) { return is_unchanged_starter(file, recipes); });
  return std::ranges::any_of(work.files, is_python_agent) ? work : submission;
}

}  // namespace arena::referee
