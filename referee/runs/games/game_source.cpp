#include "referee/runs/games/game_source.hpp"

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/runs/games/loaded_files.hpp"

namespace arena::referee {
namespace {

bool uses_game_sdk(const fs::path& path) {
  constexpr std::uintmax_t largest_source = 4 * mebibyte;
  std::error_code unreachable;
  const bool is_python = path.extension() == ".py";
  if ((!is_python && path.extension() != ".cpp") || fs::file_size(path, unreachable) > largest_source) return false;
  const std::string text = decode_text(read_file(path));
  return std::ranges::any_of(split(text, "\n"), [&](std::string_view line) {
    const std::vector<std::string_view> words = split(line, " \t<>\",");
    if (words.size() < 2) return false;
    if (!is_python) return words[0] == "#include" && (words[1] == "arena/game.hpp" || words[1] == "arena/game_abi.h");
    if (words[0] != "from" && words[0] != "import") return false;
    return words[1] == "arena.game" || (words[1] == "arena" && std::ranges::count(words, "game") > 0);
  });
}

}  // namespace

GameSource::GameSource(fs::path main_file) : file(std::move(main_file)) {
  if (file.stem() == "game") folder = file.has_parent_path() ? file.parent_path() : ".";
  rules.files = files_loaded_from(file);
  if (!folder.empty() && fs::is_directory(folder / "data")) {
    std::erase_if(rules.files, [](const ArchivedFile& each) { return each.path.starts_with("data/"); });
    for (ArchivedFile& each : read_submission_as_laid_out(folder / "data").files) {
      rules.files.push_back({"data/" + each.path, std::move(each.content)});
    }
  }
  for (ArchivedFile& each : rules.files) {
    each.executable = false;
    if (folder.empty() || !each.path.starts_with("agents/")) continue;
    throw InputError(file, 0, "the rules load " + each.path + ", but students get the rules and must not get agents/");
  }
  std::ranges::sort(rules.files, {}, &ArchivedFile::path);
}

Problem GameSource::place_of(std::string_view function, std::string cause) const {
  const std::string call = std::string(function) + "(";
  const auto defines_it = [&](const Line& line) {
    const std::size_t at = line.text.find(call);
    if (function.empty() || at == std::string_view::npos || at == 0) return false;
    const std::string_view before = trim(line.text.substr(0, at));
    if (is_python()) return before == "def";
    return before.ends_with("::") || (line.text[at - 1] == ' ' && split(before).size() == 1 && before != "return");
  };
  const auto main = std::ranges::find(rules.files, file.filename().string(), &ArchivedFile::path);
  const SourceFile text(file, main->content);
  std::vector<Line> lines = text.lines();
  // A later definition replaces an earlier one, or completes its declaration.
  std::ranges::reverse(lines);
  const auto line = std::ranges::find_if(lines, defines_it);
  return {file, line == lines.end() ? 0 : line->number, std::move(cause)};
}

std::optional<fs::path> game_file_at(const fs::path& path) {
  std::error_code unreachable;
  const bool is_folder = fs::is_directory(path, unreachable);
  for (const fs::path& file : is_folder ? std::vector{path / "game.py", path / "game.cpp"} : std::vector{path}) {
    if (fs::is_regular_file(file, unreachable) && uses_game_sdk(file)) return file.lexically_normal();
  }
  return std::nullopt;
}

}  // namespace arena::referee
