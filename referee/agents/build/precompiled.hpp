#pragma once

#include <memory>
#include <set>
#include <string>

#include "referee/agents/build/compile.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/sandbox/client/staged_folder.hpp"

namespace arena::referee {

inline constexpr const char* precompiled_header_name = "opening.h";
/// The object with the SDK's `Messenger`, which a plugin that was compiled with the header lacks.
inline constexpr const char* messenger_object_name = "messenger.o";

/// A folder with `precompiled_header_name`, which includes some or all of `headers` and was compiled with `flags`. Null
/// if none is worth making, or for any failure. No submission's compiler has a part in making it, or sees the cache.
/// If the compiler will not take it, it is as if the header were empty.
std::shared_ptr<const StagedFolder> precompiled_header(const std::set<std::string>& headers, const std::string& flags,
                                                       const BuildOptions& options, const Toolchain& tools);

}  // namespace arena::referee
