#include "referee/runs/tournament/instance_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/archive.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

constexpr ArchiveLimits archive_limits{.most_mib = 1024, .most_files = 200'000};
constexpr int deepest_folder = 16;

bool in_natural_order(const std::string& a, const std::string& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; }

bool is_hidden(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') || name == "__MACOSX";
}

/// Names that people give to what lies beside their instances. Such a file is passed over only if it is no instance.
bool named_as_other_matter(const fs::path& path) {
  constexpr std::array beginnings = {"readme", "license", "licence",  "copying",   "notice",     "authors",
                                     "change", "notes",   "makefile", "thumbs.db", "desktop.ini"};
  constexpr std::array endings = {".md",  ".pdf",  ".png",  ".jpg",  ".jpeg", ".gif",
                                  ".svg", ".html", ".toml", ".json", ".py",   ".sh"};
  const std::string name = to_lower(path.filename().string());
  return std::ranges::any_of(beginnings, [&](const char* beginning) { return name.starts_with(beginning); }) ||
         std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

void note_passed_over(std::vector<std::string> paths) {
  constexpr std::size_t most_named = 5;
  if (paths.empty()) return;
  const std::string more = paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named) : "";
  paths.resize(std::min(paths.size(), most_named));
  print_note(fmt::format("note: passed over {}{}", printable_line(join(paths, ", ")), more));
}

class FileReader {
 public:
  FileReader(const Game& game, const GameRegistry& games, const std::function<void(const SourceFile&)>& use)
      : game_(game), games_(games), use_(use) {}

  BadFiles read(const fs::path& path) {
    std::error_code ignored;
    if (path != "-" && fs::is_directory(path, ignored)) {
      read_folder(path, 0);
    } else {
      attempt(path, false, [&] { read_file_or_archive(path); });
    }
    note_passed_over(std::move(passed_over_));
    return std::move(bad_);
  }

 private:
  void read_folder(const fs::path& folder, int depth) {
    std::error_code error;
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
      names.push_back(entry.path().filename());
    if (error) bad_.push_back({folder, 0, error.message()});
    std::ranges::sort(names, in_natural_order);
    for (const std::string& name : names) {
      const fs::path path = folder / name;
      const fs::file_status status = fs::status(path, error);
      const bool leads_back = fs::is_directory(status) && (depth == deepest_folder || lies_within(folder, path));
      if (is_hidden(name) || fs::is_other(status) || leads_back) {
        passed_over_.push_back(path);
      } else if (fs::is_directory(status)) {
        read_folder(path, depth + 1);
      } else {
        attempt(path, true, [&] { read_file_or_archive(path); });
      }
    }
  }

  void read_file_or_archive(const fs::path& path) {
    std::string bytes = read_file(path);
    const fs::path shown = path == "-" ? "stdin" : path;
    if (!is_archive(bytes)) return read_instance(shown, std::move(bytes));

    std::vector<ArchivedFile> entries = read_archive(shown, bytes, archive_limits);
    std::ranges::sort(entries, in_natural_order, &ArchivedFile::path);
    for (ArchivedFile& entry : entries) {
      const fs::path inner = shown / entry.path;
      if (std::ranges::any_of(split(entry.path, "/"), is_hidden)) {
        passed_over_.push_back(inner);
      } else {
        attempt(inner, true, [&] { read_instance(inner, std::move(entry.content)); });
      }
    }
  }

  void read_instance(const fs::path& path, std::string bytes) {
    const SourceFile file(path, std::move(bytes));
    try {
      use_(file);
    } catch (const InputError&) {
      games_.refuse_foreign(game_, file);
      throw;
    }
  }

  template <class Read>
  void attempt(const fs::path& path, bool among_others, Read read_one) {
    try {
      read_one();
    } catch (const InputError& error) {
      if (among_others && named_as_other_matter(path)) return passed_over_.push_back(path);
      for (const Problem& problem : error.problems()) {
        bad_.push_back({problem.file.empty() ? path.string() : problem.file, problem.line, problem.cause});
      }
    }
  }

  const Game& game_;
  const GameRegistry& games_;
  const std::function<void(const SourceFile&)>& use_;
  BadFiles bad_;
  std::vector<std::string> passed_over_;
};

/// The stem with `folders` of the folders above it.
std::string name_with(const fs::path& path, std::size_t folders, bool extension) {
  fs::path name = extension ? path.filename() : path.stem();
  for (fs::path above = path.parent_path(); folders > 0 && above.has_filename();
       --folders, above = above.parent_path()) {
    name = above.filename() / name;
  }
  return printable_line(name.string());
}

}  // namespace

BadFiles for_each_file(const Game& game, const GameRegistry& games, const fs::path& path,
                       const std::function<void(const SourceFile&)>& use) {
  return FileReader(game, games, use).read(path);
}

std::vector<std::string> unique_names(const std::vector<fs::path>& paths) {
  std::map<fs::path, int> stems;
  for (const fs::path& path : paths) ++stems[path.parent_path() / path.stem()];

  std::vector<std::string> names(paths.size());
  std::vector<std::size_t> folders(paths.size());
  for (bool lengthened = true; lengthened;) {
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      names[i] = name_with(paths[i], folders[i], stems[paths[i].parent_path() / paths[i].stem()] > 1);
      ++uses[names[i]];
    }
    lengthened = false;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (uses[names[i]] == 1 || folders[i] > paths[i].native().size()) continue;
      ++folders[i];
      lengthened = true;
    }
  }
  return names;
}

}  // namespace arena::referee
