#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "referee/base/config/given.hpp"

namespace arena::referee {

/// A TOML value. Numbers, booleans and dates are kept as text, dates in ISO 8601.
struct ConfigNode {
  enum class Kind { scalar, list, table };

  Kind kind = Kind::table;
  /// Its key in the table that holds it.
  std::string key;
  Given value;
  /// In the order of the file.
  std::vector<ConfigNode> children;
};

/// A table of a TOML file. A value of the wrong kind throws an `InputError` with its file and line.
/// When a key is looked up, "-" and "_" are the same.
class ConfigTable {
 public:
  explicit ConfigTable(ConfigNode node) : node_(std::move(node)) {}
  static ConfigTable load(const std::filesystem::path& file);

  /// Refuses every other key, suggesting the nearest.
  void allow_only(const std::vector<std::string>& keys) const;

  bool has(const std::string& key) const { return find(key) != nullptr; }
  std::vector<std::string> keys() const;

  std::optional<Given> scalar(const std::string& key) const;
  Given required(const std::string& key) const;
  std::string text(const std::string& key, const std::string& otherwise = "") const;
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t least, std::int64_t most) const;
  std::optional<double> real(const std::string& key, double least, double most) const;
  bool flag(const std::string& key, bool otherwise = false) const;

  /// A list of scalars, or a single one.
  std::vector<Given> list(const std::string& key) const;
  /// "KEY=VALUE" texts, from a list of them or from a table, whose nested keys are joined by dots.
  std::vector<Given> pairs(const std::string& key) const;
  std::optional<ConfigTable> table(const std::string& key) const;
  /// `[[key]]` tables, or a single `[key]`.
  std::vector<ConfigTable> tables(const std::string& key) const;

  /// At the key's line, or at the table's if it is absent.
  [[noreturn]] void fail(const std::string& key, std::string cause) const;

 private:
  const ConfigNode* find(const std::string& key) const;

  ConfigNode node_;
};

/// `printable_line(text)` as a quoted TOML string or key. toml++ is not given whole files to write: it sorts their
/// keys, which puts a part's name among its limits and reorders extensions, and it writes 0.1 as 0.10000000000000001.
std::string toml_string(std::string_view text);

}  // namespace arena::referee
