#pragma once

#include <set>
#include <string>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// How a source begins.
struct Opening {
  /// The macros that it defines before any of `headers`.
  std::set<std::string> macros;
  /// The standard and SDK headers that it includes before it says anything else. They may come in any order, so to
  /// include some of them beforehand changes nothing, unless they mention one of `macros`.
  std::set<std::string> headers;
};

/// The source's own headers are looked into.
Opening opening_of(const Submission& submission, const std::string& source);

}  // namespace arena::referee
