#include "referee/base/config/config_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/config/arguments.hpp"

namespace arena::referee {
namespace {

using Kind = ConfigNode::Kind;

bool same_key(std::string_view a, std::string_view b) {
  const auto dashed = [](char letter) { return letter == '_' ? '-' : letter; };
  return std::ranges::equal(a, b, {}, dashed, dashed);
}

const ConfigNode& expect(const ConfigNode* found, Kind kind, const std::string& key) {
  const ConfigNode& node = *found;
  const auto describe = [](Kind of) -> std::string_view {
    if (of == Kind::scalar) return "a single value";
    return of == Kind::list ? "a list" : "a table";
  };
  if (node.kind != kind)
    node.value.fail(fmt::format("'{}' needs {} here, not {}", key, describe(kind), describe(node.kind)));
  return node;
}

std::vector<Given> scalars_in(const ConfigNode& list, const std::string& key) {
  return mapped(list.children, [&](const ConfigNode& item) { return expect(&item, Kind::scalar, key).value; });
}

void flatten(const ConfigNode& table, const std::string& prefix, std::vector<Given>& pairs) {
  for (const ConfigNode& child : table.children) {
    if (child.kind == Kind::table) {
      flatten(child, prefix + child.key + ".", pairs);
      continue;
    }
    // A list stands for its items with commas between them, so that `start = [0, 15]` is `start=0,15`.
    const auto items = mapped(scalars_in(child, child.key), &Given::text);
    const std::string value = child.kind == Kind::list ? join(items, ",") : child.value.text;
    pairs.push_back({fmt::format("{}{}={}", prefix, child.key, value), child.value.file, child.value.line});
  }
}

}  // namespace

const ConfigNode* ConfigTable::find(const std::string& key) const {
  const auto found =
      std::ranges::find_if(node_.children, [&](const ConfigNode& child) { return same_key(child.key, key); });
  return found == node_.children.end() ? nullptr : &*found;
}

void ConfigTable::allow_only(const std::vector<std::string>& keys) const {
  ProblemList problems;
  for (const ConfigNode& child : node_.children) {
    const Given& place = child.value;
    if (std::ranges::none_of(keys, [&](const std::string& key) { return same_key(key, child.key); })) {
      problems.add({place.file, place.line, not_found("key", child.key, keys)});
    } else if (find(child.key) != &child) {
      problems.add({place.file, place.line, fmt::format("'{}' is given twice", child.key)});
    }
  }
  problems.throw_if_any();
}

std::vector<std::string> ConfigTable::keys() const { return mapped(node_.children, &ConfigNode::key); }

std::optional<Given> ConfigTable::scalar(const std::string& key) const {
  const ConfigNode* node = find(key);
  return node != nullptr ? std::optional(expect(node, Kind::scalar, key).value) : std::nullopt;
}

Given ConfigTable::required(const std::string& key) const {
  if (auto value = scalar(key)) return *value;
  fail(key, fmt::format("the key '{}' is missing", key));
}

std::string ConfigTable::text(const std::string& key, const std::string& otherwise) const {
  return has(key) ? required(key).text : otherwise;
}

std::optional<std::int64_t> ConfigTable::integer(const std::string& key, std::int64_t least, std::int64_t most) const {
  return has(key) ? std::optional(integer_in(required(key), key, least, most)) : std::nullopt;
}

std::optional<double> ConfigTable::real(const std::string& key, double least, double most) const {
  return has(key) ? std::optional(real_in(required(key), key, least, most)) : std::nullopt;
}

bool ConfigTable::flag(const std::string& key, bool otherwise) const {
  if (!has(key)) return otherwise;
  const std::string value = text(key);
  if (value != "true" && value != "false")
    fail(key, fmt::format("{} must be true or false, not '{}'", key, excerpt(value)));
  return value == "true";
}

std::vector<Given> ConfigTable::list(const std::string& key) const {
  const ConfigNode* node = find(key);
  if (node == nullptr) return {};
  if (node->kind == Kind::scalar) return {node->value};
  return scalars_in(expect(node, Kind::list, key), key);
}

std::vector<Given> ConfigTable::pairs(const std::string& key) const {
  const ConfigNode* node = find(key);
  if (node == nullptr || node->kind != Kind::table) return list(key);
  std::vector<Given> pairs;
  flatten(*node, "", pairs);
  return pairs;
}

std::optional<ConfigTable> ConfigTable::table(const std::string& key) const {
  const ConfigNode* node = find(key);
  return node != nullptr ? std::optional(ConfigTable(expect(node, Kind::table, key))) : std::nullopt;
}

std::vector<ConfigTable> ConfigTable::tables(const std::string& key) const {
  const ConfigNode* node = find(key);
  if (node == nullptr) return {};
  if (node->kind != Kind::list) return {*table(key)};
  return mapped(node->children, [&](const ConfigNode& item) { return ConfigTable(expect(&item, Kind::table, key)); });
}

void ConfigTable::fail(const std::string& key, std::string cause) const {
  const ConfigNode* node = find(key);
  (node != nullptr ? *node : node_).value.fail(std::move(cause));
}

}  // namespace arena::referee
