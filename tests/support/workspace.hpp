#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace arena::test {

/// The top of the checkout.
std::filesystem::path source_folder();

/// The public mazes and boards beside the checkout. A test that needs them skips where they are absent.
std::optional<std::filesystem::path> shared_data();

/// An empty folder in which a test runs programs as a user would. It has a build cache of its own.
class Workspace {
 public:
  const std::filesystem::path& path() const { return folder_.path(); }
  std::filesystem::path write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;

  Finished run(const std::vector<std::string>& command, const std::string& input = "") const;
  Finished arena(const std::vector<std::string>& arguments, const std::string& input = "") const;
  std::unique_ptr<Process> start_arena(std::vector<std::string> arguments, const std::string& input = "") const;

 private:
  std::vector<std::string> environment() const;

  referee::TemporaryFolder folder_;
};

}  // namespace arena::test
