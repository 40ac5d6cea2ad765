#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "referee/base/system/descriptor.hpp"

namespace arena::referee {

namespace fs = std::filesystem;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Throws `std::system_error` for `errno`.
[[noreturn]] void throw_system_error(const std::string& doing);

/// The system would not give a file, which says nothing against its content or its author.
class UnreadableFile : public InputError {
 public:
  using InputError::InputError;
};

/// A user's file, or stdin for "-". Throws `UnreadableFile`, or `InputError` if it has more than `most_mib` MiB.
std::string read_file(const std::filesystem::path& path, std::size_t most_mib = 256);

/// Writes all of `bytes` to a blocking descriptor, or returns false with `errno` set.
bool write_all(int descriptor, std::string_view bytes);

/// Replaces the file in one step, making its folder if need be, so that a crash leaves either the old or the new one.
void write_file(const std::filesystem::path& path, std::string_view content, unsigned mode = 0666);

/// The same without waiting for the disk, for a file that is temporary or easily made again.
void write_file_unsynced(const std::filesystem::path& path, std::string_view content, unsigned mode = 0666);

/// Whether `path` is `folder` or lies beneath it, once links are followed.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Makes a folder that a user named. Throws `InputError` if that cannot be done.
void make_folder(const std::filesystem::path& path);

/// The same, but if it is new, other users cannot enter it. One that exists may be anybody's, and is left as it is.
void make_private_folder(const std::filesystem::path& path);

/// Makes the folder if need be, and keeps other Arena processes from this call for as long as the result lives.
Descriptor lock_folder(const std::filesystem::path& folder, const char* lock_name);

/// An `argv` or `envp`, which lasts as long as `words`. It is inline because the sandbox's host links no module.
inline std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers = mapped(words, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pointers.push_back(nullptr);
  return pointers;
}

/// The value of an environment variable, or `otherwise` if it is not set.
std::string environment_variable(const char* name, const char* otherwise = "");

/// A private folder that goes with this object, or with the process if a signal ends it. What `kill -9` leaves is
/// cleared by the next process that makes one there.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  /// The names of this process's folders are this, then six letters.
  static const std::string& name_prefix();

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace arena::referee
