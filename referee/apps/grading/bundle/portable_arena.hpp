#pragma once

#include <filesystem>

#include "referee/base/system/packing.hpp"

namespace arena::referee::grading {

/// This installation with the loader and every library that it needs, so that once unpacked at `root` it runs on any
/// Linux of this architecture. The C and C++ runtimes are apart, in lib/runtime/core: a newer system must use its own,
/// as its compiler's plugins need them. Throws `InputError` if patchelf is not installed.
ArchivedFiles portable_arena(const std::filesystem::path& root);

}  // namespace arena::referee::grading
