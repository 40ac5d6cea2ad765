#pragma once

#include <map>

#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {

/// Why something is amiss in each unpacked file or folder that lacks a part which may matter.
using Gaps = std::map<fs::path, std::string>;

/// Unpacks a whole class's archive. What cannot be had becomes an empty file, so that its owner is still found,
/// and a lost link a link to itself, so that it is judged like one in a folder.
Gaps unpack_download(const fs::path& archive, const fs::path& into);

/// Withholds a hand-in whose folder has a link to no file of its own, if that may stand for code. If such links are
/// harmless, the hand-in becomes a copy without them, made at `spare`.
void settle_links(Handin& handin, const fs::path& spare);

/// Whether a file, or one in an archive, has an entry point. An archive that cannot be opened may have.
bool may_hold_program(const fs::path& file);

/// People upload an archive beside a report. Makes that archive the hand-in, unless it is in doubt which.
void look_inside(Handin& handin);

}  // namespace arena::referee::grading
