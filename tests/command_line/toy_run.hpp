#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

namespace arena::test {

using Words = std::vector<std::string>;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

Words operator+(Words first, const Words& second);

/// What a command printed, which must have succeeded, without the CPU times that differ from run to run.
json timeless(const Finished& finished);

/// The referee around the toy game, in a folder that holds guesser.so.
class ToyRun : public testing::Test {
 protected:
  ToyRun();

  static std::string program();
  Finished toy(const Words& arguments) const;
  json episodes(const std::string& folder) const;
  /// How many records the folder holds, current or not.
  long stored_records(const std::string& folder) const;
  /// Writes numbers/N.txt for each.
  void write_numbers(const std::vector<int>& numbers) const;

  /// An entrant that halves, and one that counts up and so scores the number itself.
  const Words two_entrants = {"run", "guess", "halve=guesser.so", "count=guesser.so", "--param", "count.method=count"};
  Workspace here;
};

}  // namespace arena::test
