#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/mapped.hpp"

namespace arena::referee {

namespace fs = std::filesystem;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Throws `std::system_error` for `errno`.
[[noreturn]] void throw_system_error(const std::string& doing);

/// A user's file, or stdin for "-". Throws `InputError` if it cannot be read or has more than `most_mib` MiB.
std::string read_file(const std::filesystem::path& path, std::size_t most_mib = 256);

/// Writes all of `bytes` to a blocking descriptor, or returns false with `errno` set.
bool write_all(int descriptor, std::string_view bytes);

/// Replaces the file in one step, making its folder if need be, so that a crash leaves either the old or the new one.
void write_file(const std::filesystem::path& path, std::string_view content, unsigned mode = 0666);

/// Whether `path` is `folder` or lies beneath it, once links are followed.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Makes a folder that a user named. Throws `InputError` if that cannot be done.
void make_folder(const std::filesystem::path& path);

/// The same, but if it is new, other users cannot enter it. One that exists may be anybody's, and is left as it is.
void make_private_folder(const std::filesystem::path& path);

/// An `argv` or `envp`, which lasts as long as `words`. It is inline because the sandbox's host links no module.
inline std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers = mapped(words, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pointers.push_back(nullptr);
  return pointers;
}

/// The value of an environment variable, or `otherwise` if it is not set.
std::string environment_variable(const char* name, const char* otherwise = "");

/// A private folder that is removed with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace arena::referee
