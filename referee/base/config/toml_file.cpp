// The one unit that includes toml++.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/config/config_table.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t largest_file_mib = 1;
/// toml++ recurses once for each part of a dotted key.
constexpr std::ptrdiff_t most_dots_in_a_key = 64;

std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  std::ostringstream iso;
  if (const auto* moment = node.as_date_time()) iso << moment->get();
  if (const auto* date = node.as_date()) iso << date->get();
  if (const auto* time = node.as_time()) iso << time->get();
  return iso.str();
}

ConfigNode convert(const toml::node& source, std::string key, const std::string& file) {
  ConfigNode node{ConfigNode::Kind::scalar, std::move(key), {"", file, source.source().begin.line}, {}};
  if (const toml::table* table = source.as_table()) {
    node.kind = ConfigNode::Kind::table;
    for (const auto& [name, child] : *table) node.children.push_back(convert(child, std::string(name.str()), file));
    std::ranges::stable_sort(node.children, {}, [](const ConfigNode& child) { return child.value.line; });
  } else if (const toml::array* list = source.as_array()) {
    node.kind = ConfigNode::Kind::list;
    for (const toml::node& item : *list) node.children.push_back(convert(item, "", file));
  } else {
    node.value.text = text_of(source);
  }
  return node;
}

void refuse_deep_keys(const SourceFile& source) {
  for (const Line& line : source.lines()) {
    if (std::ranges::count(line.text.substr(0, line.text.find_first_of("=#,")), '.') > most_dots_in_a_key) {
      source.fail(line.number, fmt::format("a key may have at most {} dots", most_dots_in_a_key));
    }
  }
}

}  // namespace

std::string toml_string(std::string_view text) {
  const toml::value<std::string> value(printable_line(text));
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

ConfigTable ConfigTable::load(const std::filesystem::path& file) {
  const SourceFile source(file, read_file(file, largest_file_mib));
  refuse_deep_keys(source);
  try {
    ConfigNode root = convert(toml::parse(source.text()), "", file);
    root.value.line = 0;
    return ConfigTable(std::move(root));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::vector<Line> lines = source.lines();
    const bool curly = line >= 1 && line <= lines.size() && lines[line - 1].text.find("“") != std::string_view::npos;
    source.fail(line, curly ? "TOML needs straight quotes (\"), not curly ones" : std::string(error.description()));
  }
}

}  // namespace arena::referee
