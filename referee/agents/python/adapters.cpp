#include "referee/agents/python/adapters.hpp"

#include <algorithm>
#include <set>

#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

std::set<fs::path> adapters_for(const std::string& game) {
  std::set<fs::path> adapters;
  for (const fs::directory_entry& folder : fs::directory_iterator(Installation::current().data() / "adapters")) {
    if (game.empty() || folder.path().filename() == game) adapters.insert(fs::directory_iterator(folder), {});
  }
  return adapters;
}

}  // namespace

std::optional<Submission> with_adapter(const Submission& submission, const std::string& game) {
  const auto is_wanted = [&](const ArchivedFile& file) {
    return file.path == adapter_script || imports(submission, fs::path(file.path).stem());
  };
  for (const fs::path& folder : adapters_for(game)) {
    const Submission adapter = read_submission(folder);
    if (adapter.files.empty() || !std::ranges::all_of(adapter.files, is_wanted)) continue;
    Submission whole = submission;
    std::erase_if(whole.files, [](const ArchivedFile& file) { return file.path == adapter_script; });
    for (const ArchivedFile& file : adapter.files) {
      if (std::ranges::count(whole.files, file.path, &ArchivedFile::path) == 0) whole.files.push_back(file);
    }
    std::ranges::sort(whole.files, {}, &ArchivedFile::path);
    return whole;
  }
  return std::nullopt;
}

}  // namespace arena::referee
