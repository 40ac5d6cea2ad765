#include "referee/apps/grading/assignment/starters.hpp"

#include <algorithm>

#include "referee/base/system/files.hpp"

namespace arena::referee::grading {

std::vector<fs::path> starters_to_play(const Game& game) {
  std::vector<fs::path> files = starters_of(game);
  std::erase_if(files, [](const fs::path& file) { return file.extension() == ".java"; });
  return files;
}

}  // namespace arena::referee::grading
