#pragma once

#include <memory>
#include <set>
#include <string>

#include "referee/agents/build/compile.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/sandbox/client/staged_folder.hpp"

namespace arena::referee {

inline constexpr const char* precompiled_header_name = "opening.h";

/// A folder with `precompiled_header_name`, which includes some or all of `headers` and was compiled with `flags`. Null
/// if none is worth making, or for any failure. No submission's compiler has a part in making it, or sees the cache.
std::shared_ptr<const StagedFolder> precompiled_header(const std::set<std::string>& headers, const std::string& flags,
                                                       const BuildOptions& options, const Toolchain& tools);

}  // namespace arena::referee
