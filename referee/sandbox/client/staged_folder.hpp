#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "referee/base/system/archive.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {

/// A temporary folder that a job can reach after root is dropped, under a name that cannot be guessed or listed.
class StagedFolder {
 public:
  explicit StagedFolder(const std::vector<ArchivedFile>& files = {});
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;
  ~StagedFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Returns the file's full path.
  std::filesystem::path add(const ArchivedFile& file) const;

  /// Throws if a file that was added has gone or changed its size, as when something clears the temporary files.
  void require_intact() const;

 private:
  std::shared_ptr<const TemporaryFolder> root_;
  std::filesystem::path path_;
  mutable std::map<std::filesystem::path, std::size_t> sizes_;
};

/// The first folder for temporary files from which jobs may run programs. Throws if there is none.
const std::filesystem::path& folder_for_staging();

/// Whether a user who owns nothing could read the file, or enter the folder.
bool is_open_to_others(const std::filesystem::path& path);

/// `text` with each path into a staged folder made relative to it, so that messages are the same in every run.
std::string without_staged_paths(std::string_view text);

}  // namespace arena::referee
