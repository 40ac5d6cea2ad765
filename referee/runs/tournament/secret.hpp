#pragma once

#include <filesystem>
#include <string>

namespace arena::referee {

/// 128 bits from the system's generator, in hex.
std::string random_hex();

/// The 128 bits or more from which hidden sets are generated.
class Secret {
 public:
  /// Reads the file, or makes it if there is none. Throws `InputError` if it holds too little.
  static Secret load_or_create(const std::filesystem::path& file);

  const std::string& key() const { return key_; }
  /// Tells secrets apart, and nothing else about them.
  std::string fingerprint() const;

 private:
  explicit Secret(std::string key) : key_(std::move(key)) {}

  std::string key_;
};

}  // namespace arena::referee
