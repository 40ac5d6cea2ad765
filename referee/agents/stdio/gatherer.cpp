#include "referee/agents/stdio/gatherer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/agents/stdio/references.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

/// Where Node looks for `module`, from a script in `folder`.
std::vector<fs::path> javascript_candidates(const fs::path& folder, const std::string& module) {
  if (!module.starts_with('.')) {
    const std::vector<std::string_view> parts = split(module, "/");
    if (parts.empty()) return {};
    const bool scoped = module.starts_with('@') && parts.size() > 1;
    return {fs::path("node_modules") / parts[0] / (scoped ? parts[1] : "")};
  }
  const std::string path = folder / module;
  std::vector<fs::path> candidates = {path + ".js", path + ".json", path + "/index.js", path + "/package.json"};
  if (is_javascript(path) || path.ends_with(".json")) candidates.emplace_back(path);
  return candidates;
}

/// Other languages load files of their own kind, by a path or by a name in parts.
std::vector<fs::path> script_candidates(const fs::path& script, const std::string& module) {
  const std::string extension = script.extension();
  fs::path in_parts;
  for (const std::string_view part : split(module, ".:")) in_parts /= part;
  std::vector<fs::path> candidates;
  for (const fs::path& folder : {script.parent_path(), fs::path()}) {
    candidates.push_back(folder / (module.ends_with(extension) ? module : module + extension));
    candidates.push_back(folder / (in_parts.string() + (extension == ".pl" ? ".pm" : extension)));
  }
  return candidates;
}

}  // namespace

std::string Gatherer::add(const fs::path& path) {
  const auto is_it = [&](const fs::path& hidden) { return lies_within(path, hidden) && lies_within(hidden, path); };
  if (std::ranges::any_of(private_paths_, is_it)) {
    throw InputError(path.string(), 0, "a program may not be given the run's own files");
  }
  const fs::path name = path.filename();
  const fs::path place = free_place(name.empty() || name == "." || name == ".." ? "folder" : name);
  copy(path, place);
  withheld_.erase(fs::canonical(path));
  if (fs::is_directory(path)) return place;
  const Origin origin{fs::canonical(path).parent_path(), place.parent_path()};
  // It says which kind of module a script is.
  if (is_javascript(place.native())) copy_beside(origin, "package.json");
  follow(origin, {place});
  return place;
}

void Gatherer::add_python_module(const fs::path& folder, const std::string& module) {
  const Origin origin{fs::canonical(folder), ""};
  for (const fs::path& found : modules_in(origin.source, {module.substr(0, module.find('.'))})) {
    follow(origin, copy_beside(origin, found.lexically_relative(origin.source)));
  }
}

void Gatherer::add_class(const fs::path& folder, const std::string& name) {
  const Origin origin{fs::canonical(folder), ""};
  follow(origin, copy_beside(origin, name + ".class"));
}

Submission Gatherer::take() {
  Submission own;
  for (auto& [path, file] : files_) own.files.push_back(std::move(file));
  return own;
}

bool Gatherer::is_taken(const std::string& place) const {
  const auto inside = files_.lower_bound(place + "/");
  return files_.contains(place) || (inside != files_.end() && inside->first.starts_with(place + "/"));
}

fs::path Gatherer::free_place(const fs::path& name) const {
  fs::path place = name;
  for (int number = 2; is_taken(place); ++number) place = fmt::format(".{}", number) / name;
  return place;
}

void Gatherer::copy(const fs::path& path, const fs::path& place) {
  if (!fs::is_directory(path)) {
    files_[place] = {.path = place, .content = read_file(path), .executable = true};
    return;
  }
  std::vector<fs::path> left_out = private_paths_;
  const std::string folder = fs::canonical(path);
  std::ranges::copy_if(rivals_, std::back_inserter(left_out),
                       [&](const fs::path& rival) { return host::is_within(rival.native(), folder); });
  for (ArchivedFile& file : read_submission_as_laid_out(path, left_out).files) {
    file.path = place / file.path;
    files_[file.path] = std::move(file);
  }
}

std::vector<std::string> Gatherer::copy_beside(const Origin& origin, const fs::path& within) {
  const fs::path plain = (within / "").lexically_normal().parent_path();
  if (plain.empty() || plain.is_absolute() || plain.native().starts_with('.')) return {};
  const fs::path path = origin.source / plain;
  const std::string place = origin.place / plain;
  std::error_code missing;
  if (is_taken(place) || fs::canonical(path, missing) != path) return {};
  if (!fs::is_regular_file(path) && !fs::is_directory(path)) return {};
  // A folder that holds the command's own script stands for nothing that lies beside it.
  const auto hides_it = [&](const fs::path& other) {
    return lies_within(path, other) && !lies_within(origin.source, other);
  };
  const auto holds_it = [&](const fs::path& rival) {
    return host::is_within(path.native(), rival.native()) && !host::is_within(origin.source.native(), rival.native());
  };
  if (std::ranges::any_of(private_paths_, hides_it)) return {};
  if (const auto rival = std::ranges::find_if(rivals_, holds_it); rival != rivals_.end()) {
    withheld_.insert(*rival);
    return {};
  }
  copy(path, place);
  if (files_.contains(place)) return {place};
  std::vector<std::string> added;
  for (auto file = files_.lower_bound(place + "/"); file != files_.end() && file->first.starts_with(place + "/");
       ++file) {
    added.push_back(file->first);
  }
  return added;
}

void Gatherer::follow(const Origin& origin, std::vector<std::string> places) {
  for (std::size_t next = 0; next < places.size(); ++next) {
    for (const fs::path& within : loaded_by(origin, places[next])) {
      for (std::string& added : copy_beside(origin, within)) places.push_back(std::move(added));
    }
  }
}

std::vector<fs::path> Gatherer::loaded_by(const Origin& origin, const std::string& place) const {
  const std::string& content = files_.at(place).content;
  const fs::path file = origin.place.empty() ? fs::path(place) : fs::path(place).lexically_relative(origin.place);
  std::vector<fs::path> paths;
  if (file.extension() == ".py" || (!file.has_extension() && content.starts_with("#!"))) {
    for (const fs::path& module : modules_in(origin.source, imported_modules(content))) {
      paths.push_back(module.lexically_relative(origin.source));
    }
  } else if (file.extension() == ".class") {
    for (const std::string& name : used_classes(content)) paths.emplace_back(name + ".class");
  } else if (file.has_extension() && content.find('\0') == std::string::npos) {
    for (const std::string& module : loaded_modules(content)) {
      const auto candidates =
          is_javascript(place) ? javascript_candidates(file.parent_path(), module) : script_candidates(file, module);
      paths.insert(paths.end(), candidates.begin(), candidates.end());
    }
  }
  return paths;
}

}  // namespace arena::referee
