#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace arena {

/// Translates one episode between a game's messages and the stdin and stdout of an existing program.
class TextProtocol {
 public:
  struct Input {
    /// For the program's stdin; may be empty.
    std::string text;
    /// Whether stdin is closed after it.
    bool last = false;
  };

  virtual ~TextProtocol() = default;

  /// What to tell the program. Called once for each observation, before `take_action`.
  virtual Input input_for(std::string_view observation) = 0;

  /// Consumes the next action from the front of `output`, the program's unread stdout, and appends to `log` what it
  /// passes over. Empty if more output is needed. `ended` means that the program exited by itself and no more will
  /// come. Throws `InputError` for output that is meant as an action but is none.
  virtual std::optional<std::string> take_action(std::string_view& output, bool ended, std::string& log) = 0;

  /// Set if what it passed over since the last action may have been meant as one: why that is none.
  virtual std::optional<std::string> objection() const { return std::nullopt; }

  /// Set once the program may have nothing more to say: after this many seconds of silent CPU time, or a few times as
  /// long asleep, it counts as having exited.
  virtual std::optional<double> patience() const { return std::nullopt; }
};

}  // namespace arena
