#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/workspace.hpp"

namespace arena::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// One record, as `arena leaderboard --episodes` gives it.
struct Played {
  std::string verdict;
  std::string detail;
  double score = 0;

  bool operator==(const Played&) const = default;
};

/// By entrant, in the order of the instances.
using Results = std::map<std::string, std::vector<Played>>;

/// A workspace that any user may enter, in which `arena` runs under `on_machine` with the given words.
class Playground : public Workspace {
 public:
  explicit Playground(Words machine = {});

  /// `command`, as this machine's user would run it.
  Words on_machine(const Words& command) const;
  Finished referee(const Words& arguments) const;
  /// Fails the test unless `arena run` ends with status 0.
  Results play(const Words& arguments) const;

  /// A file or folder that this machine's user owns and that anybody may change, so that only the sandbox protects it.
  std::string open_file(const std::string& name, const std::string& content) const;
  std::string open_folder(const std::string& name) const;

  /// The AGENT, named "NAME-WHEN", of tests/misbehaving/NAME. `when` is "load", "act", or "program" for no plugin.
  std::string misbehaving(const std::string& name, const std::string& when, const std::string& target = "") const;

 private:
  Words machine_;
  std::filesystem::path program_;
  mutable int runs_ = 0;
};

/// The source of a micromouse plugin whose `act` begins with `body`, which is on line 6 if `before` is one line.
std::string mouse_source(const std::string& body, const std::string& before = "");

/// The same with no SDK, which compiles in a moment: a C plugin whose `create` fails with the text `expression`.
std::string speaking_source(const std::string& expression, const std::string& before = "");

}  // namespace arena::test
