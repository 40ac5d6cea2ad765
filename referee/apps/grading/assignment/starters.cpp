#include "referee/apps/grading/assignment/starters.hpp"

#include <algorithm>

#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee::grading {

std::vector<fs::path> starters_of(const Game& game) {
  std::vector<fs::path> files;
  std::error_code none_shipped;
  for (const fs::directory_entry& entry : fs::directory_iterator(starters_folder(game), none_shipped)) {
    // pip leaves a __pycache__ here.
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> starters_to_play(const Game& game) {
  std::vector<fs::path> files = starters_of(game);
  std::erase_if(files, [](const fs::path& file) { return file.extension() == ".java"; });
  return files;
}

fs::path starters_folder(const Game& game) { return Installation::current().data() / "templates" / game.info().id; }

}  // namespace arena::referee::grading
