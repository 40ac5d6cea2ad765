#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

/// An episode's actions, or its drawings, in the form that is stored: an arena.v1.Actions, in a zstd frame if it is
/// long.
class ActionLog {
 public:
  ActionLog() = default;
  explicit ActionLog(std::string stored) : bytes_(std::move(stored)) {}

  void append(std::string_view action);
  /// After the last `append`.
  void compress();

  const std::string& stored() const { return bytes_; }
  /// Throws `InputError` if the bytes are damaged.
  std::vector<std::string> actions() const;

 private:
  std::string bytes_;
};

}  // namespace arena::referee
