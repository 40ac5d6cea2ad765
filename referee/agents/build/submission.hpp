#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "referee/base/system/archive.hpp"

namespace arena::referee {

/// The files of one agent, in memory. `StagedFolder(submission.files)` puts them where a job can read them.
struct Submission {
  /// Sorted by path, without wrapper folders, hidden files, `__MACOSX` and `__pycache__`.
  std::vector<ArchivedFile> files;

  /// Of the files' paths and content, in hex. A lone file keeps it when it is renamed.
  std::string fingerprint() const;
  /// The paths that end in one of `extensions`, each given with its dot.
  std::vector<std::string> paths_ending(const std::vector<std::string>& extensions) const;
};

/// Reads a file, a folder or an archive, leaving out any `private_paths` that lie in a folder. Throws an `InputError`
/// that names the entry for a link that leaves it, too much content, or whatever else `read_archive` refuses.
Submission read_submission(const std::filesystem::path& path,
                           const std::vector<std::filesystem::path>& private_paths = {});

/// The same for an archive that is in memory, and called `name`.
Submission submission_in_archive(const std::string& name, std::string_view bytes);

/// `read_submission`, but a folder's only sub-folder is kept as it is.
Submission read_submission_as_laid_out(const std::filesystem::path& path,
                                       const std::vector<std::filesystem::path>& private_paths = {});

}  // namespace arena::referee
