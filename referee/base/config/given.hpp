#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "arena/core/errors.hpp"

namespace arena::referee {

/// A value that a user wrote, and where. `file` is empty for the command line.
struct Given {
  std::string text;
  std::string file;
  std::size_t line = 0;

  /// Where relative paths in it start: the folder of its file.
  std::filesystem::path base() const { return std::filesystem::path(file).parent_path(); }
  std::filesystem::path path() const { return base() / text; }

  [[noreturn]] void fail(std::string cause) const { throw InputError(file, line, std::move(cause)); }

  /// Calls `use`, and gives this value's place to any problem that comes out without one.
  template <class Use>
  decltype(auto) blamed(Use use) const {
    try {
      return use();
    } catch (const InputError& error) {
      std::vector<Problem> problems = error.problems();
      for (Problem& problem : problems) {
        if (problem.file.empty()) problem = {file, line, problem.cause};
      }
      throw InputError(std::move(problems));
    }
  }
};

/// Gathers the problems of several steps, so that a user sees them all at once.
class ProblemList {
 public:
  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const InputError& error) {
      problems_.insert(problems_.end(), error.problems().begin(), error.problems().end());
    }
  }
  void add(Problem problem) { problems_.push_back(std::move(problem)); }
  void throw_if_any() const {
    if (!problems_.empty()) throw InputError(problems_);
  }

 private:
  std::vector<Problem> problems_;
};

}  // namespace arena::referee
