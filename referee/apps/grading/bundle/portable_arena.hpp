#pragma once

#include <filesystem>

#include "referee/base/system/packing.hpp"

namespace arena::referee::grading {

/// This installation with every library that it needs, so that once unpacked at `root` it runs on an older Linux of
/// this architecture. The portable archive's tree is that already. Any other also gets this machine's loader, and its C
/// library in lib/runtime/core, which a newer system removes; that throws `InputError` if patchelf is not installed.
ArchivedFiles portable_arena(const std::filesystem::path& root);

}  // namespace arena::referee::grading
