#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "referee/base/system/archive.hpp"

namespace arena::referee {

using ArchivedFiles = std::vector<ArchivedFile>;

enum class Packing { zip, tar, tar_gz };

/// An archive's bytes, which depend on nothing but the files.
std::string write_archive(const ArchivedFiles& files, Packing packing);

/// Adds a file as `name`, or a folder's files beneath `name`.
void add_files(ArchivedFiles& files, const std::filesystem::path& source, const std::filesystem::path& name);

}  // namespace arena::referee
