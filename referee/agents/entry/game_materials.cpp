#include "referee/agents/entry/game_materials.hpp"

#include <algorithm>
#include <set>

#include "arena/core/source_file.hpp"
#include "referee/agents/entry/language.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

/// What the installation has for the game under `installed`, and then what its own folder has in `own`.
std::vector<fs::path> materials_in(const Game& game, const fs::path& installed, const char* own) {
  const GameInfo& info = game.info();
  std::vector<fs::path> folders = {installed / info.protocol()};
  if (info.outside && !info.outside->folder.empty()) folders.push_back(fs::path(info.outside->folder) / own);
  std::vector<fs::path> paths;
  for (const fs::path& folder : folders) {
    const auto before = std::ssize(paths);
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
      const std::string name = entry.path().filename();
      const bool is_litter = name.starts_with('.') || name.starts_with('_') || name.ends_with('~') ||
                             name.ends_with(".md") || name.ends_with(".txt");
      if (!is_litter) paths.push_back(entry.path());
    }
    std::sort(paths.begin() + before, paths.end());
  }
  return paths;
}

}  // namespace

std::map<std::string, fs::path> bundled_agent_files(const Game& game) {
  std::map<std::string, fs::path> agents;
  for (const fs::path& path : materials_in(game, Installation::current().bundled_agents(), "agents")) {
    agents[path.stem()] = path;
  }
  return agents;
}

std::string sparring_partner(const Game& game) {
  const std::map<std::string, fs::path> agents = bundled_agent_files(game);
  if (agents.empty()) throw InputError(game.info().id + " has no bundled agent to take the other seats");
  return agents.contains("random") ? "random" : agents.begin()->first;
}

std::vector<fs::path> starters_of(const Game& game) {
  std::map<fs::path, fs::path> by_name;
  for (const fs::path& path : materials_in(game, Installation::current().data() / "templates", "starters")) {
    if (fs::is_regular_file(path)) by_name[path.filename()] = path;
  }
  return mapped(by_name, [](const auto& named) { return named.second; });
}

std::optional<fs::path> starter_of(const Game& game, const std::string& file_name) {
  const std::vector<fs::path> starters = starters_of(game);
  const auto found = std::ranges::find(starters, fs::path(file_name), &fs::path::filename);
  return found == starters.end() ? std::nullopt : std::optional(*found);
}

std::optional<fs::path> rules_page_of(const Game& game) {
  const GameInfo& info = game.info();
  if (info.outside && info.outside->folder.empty()) return std::nullopt;
  const fs::path page = info.outside ? fs::path(info.outside->folder) / "README.md"
                                     : Installation::current().data() / "games" / (info.id + ".md");
  return fs::exists(page) ? std::optional(page) : std::nullopt;
}

Submission without_handed_out(Submission submission, const Game& game) {
  const std::optional<Provenance>& outside = game.info().outside;
  if (!outside) return submission;
  const fs::path rules = outside->file;
  const bool is_one_file = outside->folder.empty();
  const std::string place = is_one_file ? "" : game.info().id + "/";
  const auto holds = [&](const std::string& path) {
    return std::ranges::count(submission.files, path, &ArchivedFile::path) > 0;
  };
  if (!holds(place + rules.filename().string()) || (is_one_file && !holds("assignment.toml"))) return submission;
  std::set<std::string> handed_out;
  for (const std::string& own : outside->private_paths) {
    handed_out.insert(place + fs::path(own).lexically_relative(rules.parent_path()).string());
  }
  Submission work = submission;
  std::erase_if(work.files, [&](const ArchivedFile& file) { return handed_out.contains(file.path); });
  // An agent may search with its copy of the rules.
  if (!imports(work, is_one_file ? rules.stem().string() : game.info().id)) submission = work;
  std::erase_if(submission.files, [&](const ArchivedFile& file) {
    return !is_one_file && (file.path.starts_with(place + "starters/") || file.path == place + "viewer.js");
  });
  std::set<std::string> starters;
  for (const fs::path& starter : starters_of(game)) starters.insert(decode_text(read_file(starter)));
  work = submission;
  std::erase_if(work.files, [&](const ArchivedFile& file) {
    return file.path.starts_with("starter-") && starters.contains(decode_text(file.content));
  });
  return language_of(work) ? work : submission;
}

}  // namespace arena::referee
