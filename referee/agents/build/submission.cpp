#include "referee/agents/build/submission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

constexpr ArchiveLimits size_limits;

/// What tools leave in a folder. CMake's holds sources of its own, with a `main`.
bool is_litter(std::string_view name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "__pycache__" || name == "CMakeFiles";
}

bool is_virtual_environment(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "pyvenv.cfg", unreadable);
}

bool is_executable(const fs::path& path) {
  return (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

class FolderReader {
 public:
  FolderReader(const fs::path& folder, const std::vector<fs::path>& private_paths)
      : shown_(folder), top_(fs::canonical(folder)) {
    for (const fs::path& path : private_paths) {
      std::error_code missing;
      const fs::path real = fs::canonical(path, missing);
      if (!missing && real != top_ && is_inside(real)) left_out_.push_back(real);
    }
  }

  std::vector<ArchivedFile> read() && {
    for (auto entry = fs::recursive_directory_iterator(top_); entry != fs::recursive_directory_iterator(); ++entry) {
      if (is_litter(entry->path().filename().string()) || is_left_out(entry->path()) ||
          is_virtual_environment(entry->path())) {
        entry.disable_recursion_pending();
      } else {
        take(*entry);
      }
    }
    return std::move(files_);
  }

 private:
  bool is_inside(const fs::path& real) const { return host::is_within(real.native(), top_.native()); }
  bool is_left_out(const fs::path& real) const {
    return std::ranges::any_of(left_out_,
                               [&](const fs::path& path) { return host::is_within(real.native(), path.native()); });
  }

  void take(const fs::directory_entry& entry) {
    const std::string name = entry.path().lexically_relative(top_);
    if (entry.is_symlink()) {
      std::error_code dangling;
      const fs::path target = fs::weakly_canonical(entry.path().parent_path() / fs::read_symlink(entry), dangling);
      if (!is_inside(target) || is_left_out(target)) refuse(fmt::format("'{}' is a link that leaves the folder", name));
    }
    std::error_code unreadable;
    if (!entry.is_regular_file(unreadable)) return;
    if (files_.size() == size_limits.most_files)
      refuse(fmt::format("it has more than {} files", size_limits.most_files));
    bytes_ += entry.file_size();
    if (bytes_ > size_limits.most_mib * mebibyte) {
      refuse(fmt::format("its files come to more than {} MiB, at '{}'", size_limits.most_mib, name));
    }
    files_.push_back({name, read_file(entry.path(), size_limits.most_mib), is_executable(entry.path())});
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw InputError(shown_.string(), 0, cause); }

  fs::path shown_;
  fs::path top_;
  std::vector<fs::path> left_out_;
  std::vector<ArchivedFile> files_;
  std::size_t bytes_ = 0;
};

std::vector<ArchivedFile> files_in_archive(const std::string& name, std::string_view bytes) {
  std::vector<ArchivedFile> files = read_archive(name, bytes, size_limits);
  std::erase_if(files, [](const ArchivedFile& file) { return std::ranges::any_of(split(file.path, "/"), is_litter); });
  return files;
}

std::vector<ArchivedFile> read_files(const fs::path& path, const std::vector<fs::path>& private_paths) {
  if (fs::is_directory(path)) return FolderReader(path, private_paths).read();
  if (fs::exists(path) && !fs::is_regular_file(path)) throw InputError(path.string(), 0, "it is no file or folder");
  std::string bytes = read_file(path, size_limits.most_mib);
  if (!is_archive(bytes)) return {{path.filename(), std::move(bytes), is_executable(path)}};
  return files_in_archive(path.string(), bytes);
}

/// An archive can hold names that no folder can, which would otherwise fail as the referee's own error when staged.
void refuse_unwritable_names(const fs::path& path, const std::vector<ArchivedFile>& files) {
  constexpr std::size_t longest_part = 255;
  constexpr std::size_t longest_path = 1024;
  for (const ArchivedFile& file : files) {
    const auto too_long = [](std::string_view part) { return part.size() > longest_part; };
    if (file.path.size() > longest_path || std::ranges::any_of(split(file.path, "/"), too_long)) {
      throw InputError(path.string(), 0, fmt::format("the name '{}' is too long", excerpt(file.path)));
    }
    const auto inside = std::ranges::lower_bound(files, file.path + "/", {}, &ArchivedFile::path);
    if (inside != files.end() && inside->path.starts_with(file.path + "/")) {
      throw InputError(path.string(), 0, fmt::format("'{}' is both a file and a folder", file.path));
    }
  }
}

/// Where the author works, X.PY is as good as X.py.
void lower_extensions(std::vector<ArchivedFile>& files) {
  std::set<std::string> taken;
  for (const ArchivedFile& file : files) taken.insert(file.path);
  for (ArchivedFile& file : files) {
    const std::string extension = to_lower(fs::path(file.path).extension().string());
    const std::string lowered = fs::path(file.path).replace_extension(extension);
    if (std::ranges::count(split(".py .so .java .jar"), extension) > 0 && taken.insert(lowered).second)
      file.path = lowered;
  }
}

void unwrap(std::vector<ArchivedFile>& files) {
  if (files.empty()) return;
  const std::string& first = files.front().path;
  const std::string_view shared(first.begin(), std::ranges::mismatch(first, files.back().path).in1);
  const std::size_t wrappers = shared.rfind('/') + 1;
  for (ArchivedFile& file : files) file.path.erase(0, wrappers);
}

Submission put_in_order(const fs::path& path, std::vector<ArchivedFile> files) {
  lower_extensions(files);
  std::ranges::sort(files, {}, &ArchivedFile::path);
  refuse_unwritable_names(path, files);
  return {std::move(files)};
}

}  // namespace

std::string Submission::fingerprint() const {
  if (files.size() == 1) return to_hex(hash_of({fs::path(files[0].path).extension().native(), files[0].content}));
  std::vector<std::string_view> parts;
  for (const ArchivedFile& file : files) parts.insert(parts.end(), {file.path, file.content});
  return to_hex(hash_of(parts));
}

std::vector<std::string> Submission::paths_ending(const std::vector<std::string>& extensions) const {
  std::vector<std::string> paths;
  for (const ArchivedFile& file : files) {
    if (std::ranges::any_of(extensions, [&](const std::string& end) { return file.path.ends_with(end); })) {
      paths.push_back(file.path);
    }
  }
  return paths;
}

Submission read_submission_as_laid_out(const fs::path& path, const std::vector<fs::path>& private_paths) {
  try {
    return put_in_order(path, read_files(path, private_paths));
  } catch (const fs::filesystem_error& error) {
    throw UnreadableFile(error.path1().empty() ? path.string() : error.path1().string(), 0, error.code().message());
  }
}

Submission submission_in_archive(const std::string& name, std::string_view bytes) {
  return put_in_order(name, files_in_archive(name, bytes));
}

Submission read_submission(const fs::path& path, const std::vector<fs::path>& private_paths) {
  Submission submission = read_submission_as_laid_out(path, private_paths);
  unwrap(submission.files);
  return submission;
}

}  // namespace arena::referee
