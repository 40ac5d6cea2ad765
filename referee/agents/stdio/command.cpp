#include "referee/agents/stdio/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) || fs::is_directory(path, error);
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path within = fs::weakly_canonical(path).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
  return !within.empty() && *within.begin() != "..";
}

/// Whether a confined program can run it where it lies.
bool is_system_program(const fs::path& path) {
  return std::ranges::any_of(std::array{"/usr", "/bin", "/sbin"}, [&](const char* top) { return lies_in(path, top); });
}

/// "python3" and "python3.11", but not "python_mouse".
bool is_python(const fs::path& program) {
  const std::string name = program.filename();
  return name.starts_with("python") && name.find_first_not_of("0123456789.", 6) == std::string::npos;
}

/// Gathers the files that a command names. Each is given a place that does not depend on where it came from.
class Gatherer {
 public:
  explicit Gatherer(const Confinement& confinement) : private_paths_(confinement.private_paths) {}

  /// Returns its place.
  std::string add(const fs::path& path) {
    if (is_private(path)) throw InputError(path.string(), 0, "a program may not be given the run's own files");
    const fs::path name = path.filename();
    const fs::path place = free_place(name.empty() || name == "." || name == ".." ? "folder" : name);
    copy(path, place);
    if (path.extension() == ".py") add_imports(fs::canonical(path).parent_path(), place.parent_path());
    return place;
  }

  Submission take() {
    Submission own;
    for (auto& [path, file] : files_) own.files.push_back(std::move(file));
    return own;
  }

 private:
  bool is_private(const fs::path& path) const {
    return std::ranges::any_of(private_paths_,
                               [&](const fs::path& hidden) { return lies_in(path, hidden) && lies_in(hidden, path); });
  }

  bool is_taken(const std::string& place) const {
    const auto inside = files_.lower_bound(place + "/");
    return files_.contains(place) || (inside != files_.end() && inside->first.starts_with(place + "/"));
  }

  fs::path free_place(const fs::path& name) const {
    fs::path place = name;
    for (int number = 2; is_taken(place); ++number) place = fmt::format(".{}", number) / name;
    return place;
  }

  void copy(const fs::path& path, const fs::path& place) {
    if (!fs::is_directory(path)) {
      files_[place] = {.path = place, .content = read_file(path), .executable = true};
      return;
    }
    for (ArchivedFile& file : read_submission_as_laid_out(path, private_paths_).files) {
      file.path = place / file.path;
      files_[file.path] = std::move(file);
    }
  }

  /// Copies the modules and packages of `source` that the scripts so far import, then those that they import.
  void add_imports(const fs::path& source, const fs::path& place) {
    for (std::size_t known = 0; std::exchange(known, files_.size()) != files_.size();) {
      std::set<std::string> modules;
      for (const auto& [path, file] : files_) {
        if (path.ends_with(".py")) modules.merge(imported_modules(file.content));
      }
      for (const fs::path& module : modules_in(source, modules)) {
        if (!is_taken(place / module.filename()) && !is_private(module)) copy(module, place / module.filename());
      }
    }
  }

  const std::vector<fs::path>& private_paths_;
  std::map<std::string, ArchivedFile> files_;
};

fs::path locate(const std::string& name, const fs::path& base) {
  std::error_code error;
  if (fs::is_regular_file(base / name, error)) return base / name;
  const auto found = name.find('/') == std::string::npos ? programs_named(name) : std::vector<fs::path>();
  if (found.empty()) throw InputError(name, 0, "no such program");
  return found.front();
}

}  // namespace

std::vector<std::string> command_words(std::string_view command, const fs::path& base) {
  if (!command.empty() && is_there(base / command)) return {std::string(command)};
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    const bool separates = quote == 0 && whitespace.find(c) != std::string_view::npos;
    if (!std::exchange(in_word, !separates) && !separates) words.emplace_back();
    if (separates) continue;
    if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      words.back() += c == '\\' && quote != '\'' && at + 1 < command.size() ? command[++at] : c;
    }
  }
  if (quote != 0) throw InputError(fmt::format("the command '{}' leaves a quote open", excerpt(command, 80)));
  if (words.empty() || words.front().empty()) throw InputError("'stdio:' needs a program after it");
  return words;
}

std::string command_name(const std::vector<std::string>& words) {
  const auto stem = [](const std::string& word) { return fs::path(trim(word, "/")).stem().string(); };
  const bool interpreter = is_python(words.front()) || fs::path(words.front()).parent_path().empty();
  for (std::size_t at = 1; interpreter && at < words.size(); ++at) {
    const bool is_class_path = words[at - 1] == "-cp" || words[at - 1] == "-classpath";
    const bool names_code = fs::path(words[at]).has_extension() || words.front() == "java";
    if (names_code && !is_class_path && !words[at].starts_with('-')) return stem(words[at]);
  }
  return stem(words.front());
}

Program program_for(const std::vector<std::string>& words, const fs::path& base, const Confinement& confinement) {
  Gatherer gatherer(confinement);
  const fs::path first = words.front();
  const bool is_script = first.extension() == ".py";
  std::vector<std::string> command;
  if (!is_python(first)) {
    const fs::path program = locate(first, base);
    command.push_back(is_system_program(program) && !is_script ? fs::absolute(program).string()
                                                               : gatherer.add(program));
  }
  for (const std::string& word : std::span(words).subspan(1)) {
    command.push_back(!word.empty() && is_there(base / word) ? gatherer.add(base / word) : word);
  }
  if (!is_python(first) && !is_script) {
    // It may be a script whose first line names Python.
    return {.own = gatherer.take(),
            .command = std::move(command),
            .environment = Interpreter::environment(),
            .software = software_fingerprint({"/usr/bin", "/usr/lib", "/usr/local/bin", "/usr/local/lib"})};
  }
  const bool any_python = is_script || first == "python" || first == "python3";
  const fs::path named = first.has_parent_path() ? base / first : first;
  const fs::path wanted = any_python ? "" : named;
  return Program::python(Interpreter::find(confinement, wanted), gatherer.take(), command);
}

std::string fingerprint_of(const Program& program) {
  const std::string files = program.own.fingerprint();
  const std::string name = fs::path(program.command.front()).filename();
  std::vector<std::string_view> parts = {files, name};
  parts.insert(parts.end(), program.command.begin() + 1, program.command.end());
  return to_hex(hash_of(parts));
}

}  // namespace arena::referee
