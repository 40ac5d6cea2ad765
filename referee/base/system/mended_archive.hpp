#pragma once

#include "referee/base/system/archive.hpp"

namespace arena::referee {

/// `read_archive` for an archive of many people's files, where one bad name must not cost the others theirs: a path
/// that is absolute, has ".." or is too long is changed into a harmless one, and not refused.
std::vector<ArchivedFile> read_archive_mending_names(const std::string& name, std::string_view bytes,
                                                     const ArchiveLimits& limits);

}  // namespace arena::referee
