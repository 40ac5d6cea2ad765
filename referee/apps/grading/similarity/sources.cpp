#include "referee/apps/grading/similarity/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/submission.hpp"
#include "referee/apps/grading/assignment/starters.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/results/standings/table.hpp"

namespace arena::referee::grading {
namespace {

constexpr unsigned sources_mode = 0660;
constexpr std::string_view ours = ".written-by-arena";
/// A larger file is a table or a library, and would drown the checkers.
constexpr std::size_t largest_source = mebibyte / 4;

struct CheckedLanguage {
  std::string_view folder, extension, comment, extensions;
};
constexpr std::array<CheckedLanguage, 3> checked_languages = {
    {{"cpp", ".cpp", "//", ".c .cc .cpp .cxx .h .hh .hpp .hxx"},
     {"python", ".py", "#", ".py"},
     {"java", ".java", "//", ".java"}}};

/// Dolos compares files, not folders.
std::string code_in(const std::vector<ArchivedFile>& files, const CheckedLanguage& language) {
  const std::vector<std::string_view> extensions = split(language.extensions);
  std::string code;
  for (const ArchivedFile& file : files) {
    if (std::ranges::count(extensions, to_lower(fs::path(file.path).extension().string())) == 0) continue;
    if (file.content.size() > largest_source || code.size() > mebibyte) continue;
    code +=
        fmt::format("{} ---- {} ----\n{}\n", language.comment, printable_line(file.path), decode_text(file.content));
  }
  return code;
}

std::vector<ArchivedFile> files_of(const Handin& handin, const std::vector<fs::path>& private_paths) {
  try {
    return handin.refusal ? std::vector<ArchivedFile>() : read_submission(handin.path, private_paths).files;
  } catch (const InputError&) {
    return {};
  }
}

std::vector<ArchivedFile> starter_files(const Assignment& assignment) {
  std::set<fs::path> paths;
  for (const Part& part : assignment.parts) {
    for (const fs::path& path : starters_of(*part.game)) paths.insert(path);
  }
  return mapped(paths, [](const fs::path& path) { return ArchivedFile{path.filename(), read_file(path)}; });
}

void start_afresh(const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_empty(folder) && !fs::exists(folder / ours)) {
    throw InputError(folder, 0, "Arena did not write this folder; move it away and grade again");
  }
  fs::remove_all(folder);
  make_private_folder(folder);
  write_file_unsynced(folder / ours, "", sources_mode);
}

}  // namespace

std::map<std::string, std::string> lay_out_sources(const Coursework& coursework, const std::vector<Author>& authors,
                                                   const fs::path& folder) {
  start_afresh(folder);
  std::map<std::string_view, std::string> listed;
  std::map<std::string, std::size_t> uses;
  std::map<std::string, std::string> by_author;
  for (const Author& author : authors) {
    std::string stem = safe_file_name(author.name);
    if (const std::size_t use = ++uses[to_lower(stem)]; use > 1) stem += fmt::format("~{}", use);
    const std::vector<ArchivedFile> files = files_of(*author.handin, coursework.preparing.private_paths);
    for (const CheckedLanguage& language : checked_languages) {
      const std::string code = code_in(files, language);
      if (code.empty()) continue;
      const std::string file = fmt::format("submissions/{}{}", stem, language.extension);
      write_file_unsynced(folder / language.folder / file, code, sources_mode);
      by_author.try_emplace(author.name, folder.filename() / language.folder / file);
      listed[language.folder] += fmt::format("{},{},false\n", csv_text(file), csv_text(author.name));
    }
  }
  const std::vector<ArchivedFile> starters = starter_files(coursework.assignment);
  for (const CheckedLanguage& language : checked_languages) {
    if (!listed.contains(language.folder)) continue;
    const std::string file = fmt::format("starter/starter{}", language.extension);
    write_file_unsynced(folder / language.folder / file, code_in(starters, language), sources_mode);
    write_file_unsynced(folder / language.folder / "info.csv",
                        fmt::format("filename,full_name,ignored\n{}{},starter,true\n", listed[language.folder], file),
                        sources_mode);
  }
  return by_author;
}

}  // namespace arena::referee::grading
