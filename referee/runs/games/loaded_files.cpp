#include "referee/runs/games/loaded_files.hpp"

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

/// A header brings the source of its name with it.
std::vector<fs::path> included_from(const fs::path& folder, std::string_view text) {
  std::vector<fs::path> paths;
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> parts = split(trim(line), "\"");
    if (parts.size() < 2 || !parts[0].starts_with('#') || trim(parts[0].substr(1)) != "include") continue;
    for (const fs::path& from : {folder, fs::path()}) {
      paths.push_back(from / parts[1]);
      paths.push_back((from / parts[1]).replace_extension(".cpp"));
    }
  }
  return paths;
}

/// Without comments, and with each import statement on one line. What runs only as a program is left out too: a game's
/// own test there may well import a solution.
std::string unwrapped_imports(std::string_view text) {
  std::string joined;
  bool in_list = false;
  bool in_program = false;
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view code = trim(line.substr(0, line.find('#')));
    const auto has = [&](std::string_view part) { return code.find(part) != std::string_view::npos; };
    const bool is_indented = code.empty() || line.front() == ' ' || line.front() == '\t';
    in_program = is_indented ? in_program : code.starts_with("if __name__ ==") && has("__main__");
    if (in_program) continue;
    in_list = (in_list || (code.starts_with("from ") && has("("))) && !has(")");
    joined.append(code) += in_list || code.ends_with('\\') ? ' ' : '\n';
  }
  return joined;
}

/// Adds the module and the packages above it. Returns its path, without an extension.
fs::path add_module(fs::path from, std::string_view dotted, std::vector<fs::path>& paths) {
  for (const std::string_view name : split(dotted, ".")) {
    from /= name;
    paths.insert(paths.end(), {from / "__init__.py", from.string() + ".py"});
  }
  return from;
}

std::vector<fs::path> imported_from(const fs::path& folder, std::string_view text) {
  std::vector<fs::path> paths;
  const std::string statements = unwrapped_imports(text);
  for (const std::string_view statement : split(statements, "\n;:")) {
    const std::vector<std::string_view> words = split(statement, " \t,()\\");
    const std::size_t keyword = words.size() > 2 && words[0] == "from" ? 2 : 0;
    if (words.empty() || words[keyword] != "import") continue;
    fs::path from;
    if (keyword > 0) {
      const std::size_t dots = std::min(words[1].size(), words[1].find_first_not_of('.'));
      for (std::size_t dot = 0; dot < dots; ++dot) from = dot == 0 ? folder : from.parent_path();
      from = add_module(from, words[1], paths);
    }
    for (std::size_t at = keyword + 1; at < words.size(); ++at) {
      if (words[at] != "as" && words[at - 1] != "as") add_module(from, words[at], paths);
    }
  }
  return paths;
}

}  // namespace

std::vector<ArchivedFile> files_loaded_from(const fs::path& main_file) {
  const auto candidates = main_file.extension() == ".py" ? imported_from : included_from;
  std::vector<ArchivedFile> files = {{main_file.filename(), read_file(main_file)}};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const fs::path folder = fs::path(files[next].path).parent_path();
    for (const fs::path& candidate : candidates(folder, decode_text(files[next].content))) {
      const fs::path own_path = candidate.lexically_normal();
      const fs::path path = main_file.parent_path() / own_path;
      const bool is_new = std::ranges::count(files, own_path.string(), &ArchivedFile::path) == 0;
      std::error_code unreachable;
      if (is_new && own_path.is_relative() && *own_path.begin() != ".." && fs::is_regular_file(path, unreachable)) {
        files.push_back({own_path, read_file(path)});
      }
    }
  }
  return files;
}

}  // namespace arena::referee
