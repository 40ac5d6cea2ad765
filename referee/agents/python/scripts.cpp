#include "referee/agents/python/scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/prefer.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

using Scripts = std::vector<const ArchivedFile*>;

Scripts scripts_of(const Submission& submission) {
  Scripts scripts;
  for (const ArchivedFile& file : submission.files) {
    if (file.path.ends_with(".py")) scripts.push_back(&file);
  }
  return scripts;
}

void add_first_name(std::set<std::string>& modules, std::string_view dotted) {
  const auto names = split(dotted, ". \t");
  if (!names.empty()) modules.emplace(names.front());
}

/// A package with no __init__.py may be any folder that has the name of an import, so only its scripts count.
void add_scripts_beneath(const fs::path& folder, std::vector<fs::path>& scripts) {
  std::error_code error;
  for (fs::recursive_directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
    if (next->path().filename().native().starts_with('.')) {
      next.disable_recursion_pending();
    } else if (next->path().extension() == ".py" && fs::is_regular_file(next->symlink_status(error))) {
      scripts.push_back(next->path());
    }
  }
}

}  // namespace

std::set<std::string> imported_modules(std::string_view source) {
  std::set<std::string> modules;
  const std::string text = decode_text(source);
  for (const std::string_view line : split(text, "\n")) {
    for (const std::string_view piece : split(line.substr(0, line.find('#')), ";:")) {
      const std::string_view statement = trim(piece);
      if (statement.starts_with("from ") && statement.find(" import") != std::string_view::npos) {
        add_first_name(modules, statement.substr(5));
      } else if (statement.starts_with("import ")) {
        for (const std::string_view item : split(statement.substr(7), ",")) add_first_name(modules, item);
      }
    }
  }
  return modules;
}

std::vector<std::filesystem::path> modules_in(const std::filesystem::path& folder,
                                              const std::set<std::string>& modules) {
  std::vector<fs::path> found;
  std::error_code unreachable;
  for (const std::string& module : modules) {
    if (module.find('/') != std::string::npos) continue;
    const fs::path script = folder / (module + ".py");
    const fs::path package = folder / module;
    const bool is_script = fs::is_regular_file(fs::symlink_status(script, unreachable));
    if (is_script) found.push_back(script);
    if (!fs::is_directory(fs::symlink_status(package, unreachable))) continue;
    if (fs::is_regular_file(package / "__init__.py", unreachable)) {
      found.push_back(package);
    } else if (!is_script) {
      add_scripts_beneath(package, found);
    }
  }
  return found;
}

std::set<std::string> all_imports(const Submission& submission) {
  std::set<std::string> modules;
  for (const ArchivedFile* script : scripts_of(submission)) modules.merge(imported_modules(script->content));
  return modules;
}

bool imports(const Submission& submission, const std::string& module) {
  return all_imports(submission).contains(module);
}

bool is_only_an_agent_class(const Submission& submission) {
  const auto says = [&](std::string_view text) {
    return std::ranges::any_of(scripts_of(submission), [&](const ArchivedFile* script) {
      return decode_text(script->content).find(text) != std::string::npos;
    });
  };
  return says("def act(self") && std::ranges::none_of(std::array{"stdin", "input(", "open(0", "read(0"}, says);
}

Submission with_readable_scripts(Submission submission) {
  constexpr std::size_t opening_bytes = 200;
  for (ArchivedFile& file : submission.files) {
    if (!file.path.ends_with(".py")) continue;
    const std::string opening = file.content.substr(0, opening_bytes);
    const bool declared = opening.find("coding:") != std::string::npos || opening.find("coding=") != std::string::npos;
    const bool readable = opening.find('\0') == std::string::npos && (declared || is_utf8(file.content));
    if (!readable) file.content = decode_text(file.content);
  }
  return submission;
}

std::string entry_script(const Submission& submission) {
  Scripts scripts = scripts_of(submission);
  const std::set<std::string> imported = all_imports(submission);
  const auto stem = [](const ArchivedFile* script) { return std::filesystem::path(script->path).stem().string(); };
  const auto holds = [](std::string_view text) {
    return [text](const ArchivedFile* script) { return script->content.find(text) != std::string::npos; };
  };
  const auto is_called = [&](std::string_view name) {
    return [&stem, name](const ArchivedFile* script) { return to_lower(stem(script)) == name; };
  };

  prefer(scripts, [&](const ArchivedFile* script) {
    return !stem(script).starts_with("test") && !stem(script).ends_with("_test") && stem(script) != "setup";
  });
  prefer(scripts, [](const ArchivedFile* script) { return script->path.find('/') == std::string::npos; });
  if (imported.contains("arena")) {
    prefer(scripts, is_called("agent"));
    prefer(scripts, holds("AGENT ="));
    prefer(scripts, holds("def act("));
  }
  prefer(scripts, is_called("main"));
  prefer(scripts, is_called("__main__"));
  prefer(scripts, [&](const ArchivedFile* script) { return !imported.contains(stem(script)); });
  prefer(scripts, holds("__main__"));
  if (scripts.size() == 1) return scripts.front()->path;

  std::vector<std::string> paths;
  for (const ArchivedFile* script : scripts) paths.push_back(script->path);
  throw InputError(
      fmt::format("cannot tell which file to start ({}); call it {}.py, or move backup copies out of the folder",
                  excerpt(join(paths, ", "), 200), imported.contains("arena") ? "agent" : "main"));
}

std::optional<std::string> unplayed_script_remark(const Submission& submission) {
  const std::set<std::string> imported = all_imports(submission);
  Scripts rivals = scripts_of(submission);
  std::erase_if(rivals, [&](const ArchivedFile* script) {
    return imported.contains(fs::path(script->path).stem()) ||
           script->content.find(imported.contains("arena") ? "def act(" : "__main__") == std::string::npos;
  });
  if (rivals.size() < 2) return std::nullopt;
  const std::string played = entry_script(submission);
  const std::string& other = rivals[rivals.front()->path == played ? 1 : 0]->path;
  return fmt::format("'{}' plays, and '{}' does not; if that is a backup copy, move it out of the folder",
                     excerpt(played, 80), excerpt(other, 80));
}

}  // namespace arena::referee
