#pragma once

#include <map>

#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {

/// Why something is amiss in each unpacked file or folder that lacks a part which may matter.
using Gaps = std::map<fs::path, std::string>;

/// Unpacks a whole class's archive. What cannot be had becomes an empty file, so that its owner is still found.
Gaps unpack_download(const fs::path& archive, const fs::path& into);

/// People upload an archive beside a report. Makes that archive the hand-in, unless it is in doubt which.
void look_inside(Handin& handin);

}  // namespace arena::referee::grading
