#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "arena/core/playthrough.hpp"
#include "referee/base/stepped_log.hpp"

namespace arena::referee {

/// Each line of `log`, printable, beside the number of its step.
std::string numbered_log(const SteppedLog& log);

/// An episode in the terminal, a step at a time. Step N is the agent's Nth action, what it printed while choosing it,
/// and the drawing afterwards; step 0 is the start. `game` and `playthrough` must outlive it.
class ReplayStepper {
 public:
  ReplayStepper(const Game& game, std::string title, const Playthrough& playthrough, SteppedLog log);

  /// That of the last action, or of the fault that came in place of one.
  std::size_t last_step() const { return last_step_; }
  std::string frame(std::size_t step) const;
  /// Follows the keys until the person leaves. With no terminal they come from stdin, and each step is printed.
  void follow_keys(std::size_t first_step) const;

 private:
  std::string heading(std::size_t step) const;
  std::string printed(std::size_t step) const;
  std::string drawing(std::size_t step) const;
  /// Where `key` leads from `step`. `typed` holds the digits so far of a step to go to.
  std::size_t step_after(int key, std::size_t step, std::string& typed) const;

  const Game& game_;
  std::string title_;
  const Playthrough& playthrough_;
  SteppedLog log_;
  std::size_t last_step_;
};

}  // namespace arena::referee
