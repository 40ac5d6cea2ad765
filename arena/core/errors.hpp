#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace arena {

/// One thing wrong with what a user gave us. `file` may be empty and `line` 0 where there is none.
struct Problem {
  std::string file;
  std::size_t line = 0;
  std::string cause;

  /// "file:line: cause", safe to print on a terminal.
  std::string text() const;
};

/// Bad input from a user: exit status 2. An agent's misbehaviour is a `Fault`, and any other exception is our own
/// error.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string cause);
  InputError(std::string file, std::size_t line, std::string cause);
  explicit InputError(std::vector<Problem> problems);

  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

/// The organiser's own game has thrown, hung or broken its contract. It is never a score, and trying again is no use.
class RulesError : public std::runtime_error {
 public:
  explicit RulesError(const Problem& problem) : std::runtime_error("the game failed: " + problem.text()) {}
};

}  // namespace arena
