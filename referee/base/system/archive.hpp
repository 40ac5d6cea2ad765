#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

struct ArchiveLimits {
  /// Of all the files together, unpacked.
  std::size_t most_mib = 64;
  std::size_t most_files = 2000;
};

struct ArchivedFile {
  /// Relative, with "/" between its parts and no "." or "..".
  std::string path;
  std::string content;
  bool executable = false;
  /// Seconds since 1970.
  long long modified = 0;
};

/// Whether `bytes` begin as a zip, 7z, rar or tar archive does, or as a compressed file.
bool is_archive(std::string_view bytes);

/// The files of an archive, sorted by path, without `__MACOSX`. A link to a file inside it becomes a copy.
/// Throws an `InputError` that names `name` and the entry for "..", an absolute path, a link that leaves the archive,
/// a device, damage, a password, or more content than `limits` allow. Running out of memory is no `InputError`.
std::vector<ArchivedFile> read_archive(const std::string& name, std::string_view bytes, const ArchiveLimits& limits);

}  // namespace arena::referee
