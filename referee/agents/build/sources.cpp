#include "referee/agents/build/sources.hpp"

#include <algorithm>
#include <map>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

bool has_extension(const std::string& path, std::string_view extensions) {
  return std::ranges::count(split(extensions), to_lower(fs::path(path).extension().string())) > 0;
}

bool is_source(const ArchivedFile& file) { return has_extension(file.path, ".cpp .cc .cxx .c"); }
bool is_header(const ArchivedFile& file) { return has_extension(file.path, ".h .hh .hpp .hxx .tpp .inl"); }

/// The names of the files that any source or header includes in quotes.
std::set<std::string> included_names(const Submission& submission) {
  std::set<std::string> names;
  for (const ArchivedFile& file : submission.files) {
    if (!is_source(file) && !is_header(file)) continue;
    for (const std::string_view line : split(file.content, "\r\n")) {
      if (!trim(line).starts_with("#include")) continue;
      if (const auto parts = split(line, "\""); parts.size() > 1) names.insert(fs::path(parts[1]).filename());
    }
  }
  return names;
}

/// Windows and macOS find solver.h for "Solver.h".
void add_other_spellings(Submission& submission) {
  std::set<std::string> missing = included_names(submission);
  for (const ArchivedFile& file : submission.files) missing.erase(fs::path(file.path).filename());
  std::multimap<std::string, std::string> spellings;
  for (const std::string& name : missing) spellings.emplace(to_lower(name), name);
  std::vector<ArchivedFile> added;
  for (const ArchivedFile& file : submission.files) {
    const fs::path path = file.path;
    const auto [first, last] = spellings.equal_range(to_lower(path.filename().string()));
    for (auto other = first; other != last && is_header(file) && added.size() < submission.files.size(); ++other) {
      added.push_back({path.parent_path() / other->second, "#include \"" + path.filename().string() + "\"\n"});
    }
  }
  submission.files.insert(submission.files.end(), added.begin(), added.end());
}

}  // namespace

std::vector<std::string> compiled_sources(const Submission& submission) {
  std::vector<std::string> paths;
  for (const ArchivedFile& file : submission.files) {
    if (is_source(file)) paths.push_back(file.path);
  }
  return paths;
}

Submission with_code_decoded(Submission submission) {
  for (ArchivedFile& file : submission.files) {
    if (is_source(file) || is_header(file)) file.content = decode_text(file.content);
  }
  add_other_spellings(submission);
  return submission;
}

std::vector<std::string> translation_units(const Submission& submission) {
  const std::set<std::string> included = included_names(submission);
  std::vector<std::string> units = compiled_sources(submission);
  std::erase_if(units, [&](const std::string& source) { return included.contains(fs::path(source).filename()); });
  return units.empty() ? compiled_sources(submission) : units;
}

std::set<std::string> header_folders(const Submission& submission) {
  constexpr std::size_t most_folders = 40;
  std::set<std::string> folders = {"."};
  for (const ArchivedFile& file : submission.files) {
    if (!is_header(file)) continue;
    for (fs::path folder = fs::path(file.path).parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (folders.size() < most_folders) folders.insert("./" + folder.string());
    }
  }
  return folders;
}

}  // namespace arena::referee
