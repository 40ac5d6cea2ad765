#pragma once

#include "referee/base/system/archive.hpp"

namespace arena::referee {

struct MendedArchive {
  struct Loss {
    std::string path;
    std::string cause;
    bool is_link = false;
  };

  std::vector<ArchivedFile> files;
  std::vector<Loss> losses;
};

/// `read_archive` for an archive of many people's files, where one bad entry must not cost the others theirs. A path
/// that is absolute, has ".." or is too long becomes a harmless one, and an entry that cannot be had is listed as lost.
MendedArchive read_mended_archive(const std::string& name, std::string_view bytes, const ArchiveLimits& limits);

}  // namespace arena::referee
