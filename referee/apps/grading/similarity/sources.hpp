#pragma once

#include <map>

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/grading/similarity/authors.hpp"

namespace arena::referee::grading {

/// Fills `folder` anew for the source checkers Dolos and JPlag. Each language gets `submissions/`, with all of a
/// hand-in's code in one file, `starter/` and `info.csv`. Throws `InputError` if the folder is somebody else's.
/// Returns a file of each author who has code, by their name, from the folder above.
std::map<std::string, std::string> lay_out_sources(const Coursework& coursework, const std::vector<Author>& authors,
                                                   const std::filesystem::path& folder);

}  // namespace arena::referee::grading
