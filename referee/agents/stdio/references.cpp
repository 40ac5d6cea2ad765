#include "referee/agents/stdio/references.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t longest_name = 255;
constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
/// Those of JavaScript, Ruby, Lua, Perl, PHP, R, Tcl and Julia.
constexpr std::array<std::string_view, 10> loading_words = {
    "require", "require_relative", "require_once", "import", "from", "use", "load", "dofile", "source", "include"};

/// The quoted name at the start of `text`, or the bare one, as in Perl's `use Lib::Grid;`.
std::string_view name_at(std::string_view text) {
  text = text.substr(0, longest_name);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n("), text.size()));
  if (text.empty() || std::string_view("\"'`").find(text.front()) == std::string_view::npos) {
    return text.substr(0, text.find_first_of(" \t\r\n;,()"));
  }
  return text.substr(1, text.find(text.front(), 1) - 1);
}

/// The size of an entry of the constant pool after its tag, but for a text's bytes; 0 for a tag that is not known.
std::size_t entry_size(std::size_t tag) {
  constexpr std::array<std::size_t, 21> sizes = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  return tag < sizes.size() ? sizes[tag] : 0;
}

/// From a descriptor, such as "(I[Lmouse/Cell;)V".
void add_types(std::set<std::string>& classes, std::string_view descriptor) {
  for (const std::string_view piece : split(descriptor, ";")) {
    const std::size_t start = piece.find_first_not_of("()[BCDFIJSVZ");
    if (start != std::string_view::npos && piece[start] == 'L') classes.emplace(piece.substr(start + 1));
  }
}

}  // namespace

std::set<std::string> loaded_modules(std::string_view script) {
  const std::string decoded = decode_text(script);
  const std::string_view text = decoded;
  std::set<std::string> modules;
  for (std::size_t start = 0; (start = text.find_first_of(word_letters, start)) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(word_letters, start), text.size());
    if (std::ranges::count(loading_words, text.substr(start, end - start)) > 0)
      modules.emplace(name_at(text.substr(end)));
    start = end;
  }
  modules.erase("");
  return modules;
}

std::set<std::string> used_classes(std::string_view class_file) {
  constexpr std::size_t text_tag = 1;
  constexpr std::size_t class_tag = 7;
  constexpr std::size_t pool_start = 10;
  if (class_file.size() < pool_start || !class_file.starts_with("\xCA\xFE\xBA\xBE")) return {};
  const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(class_file[at])}; };
  const auto number = [&](std::size_t at) { return byte(at) << 8 | byte(at + 1); };

  std::vector<std::string_view> texts(number(pool_start - 2));
  std::set<std::size_t> class_names;
  std::set<std::string> classes;
  for (std::size_t index = 1, at = pool_start; index < texts.size() && at + 2 < class_file.size(); ++index) {
    const std::size_t tag = byte(at++);
    if (entry_size(tag) == 0) break;
    if (tag == class_tag) class_names.insert(number(at));
    if (tag == text_tag) texts[index] = class_file.substr(at + 2, number(at));
    if (texts[index].find(';') != std::string_view::npos) add_types(classes, texts[index]);
    at += entry_size(tag) + texts[index].size();
    // A long or a double takes two places.
    if (entry_size(tag) == 8) ++index;
  }
  for (const std::size_t index : class_names) {
    if (index < texts.size() && !texts[index].starts_with('[')) classes.emplace(texts[index]);
  }
  classes.erase("");
  return classes;
}

bool is_javascript(std::string_view path) {
  return path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".cjs");
}

}  // namespace arena::referee
