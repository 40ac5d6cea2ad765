#include "tests/support/workspace.hpp"

#include "referee/base/system/installation.hpp"

namespace arena::test {

std::filesystem::path source_folder() { return ARENA_SOURCE_DIR; }

std::optional<std::filesystem::path> shared_data() {
  const std::filesystem::path data = source_folder().parent_path() / "shared/data";
  return std::filesystem::is_directory(data) ? std::optional(data) : std::nullopt;
}

std::filesystem::path Workspace::write(const std::string& name, const std::string& content) const {
  referee::write_file(path() / name, content);
  return path() / name;
}

std::string Workspace::read(const std::string& name) const { return referee::read_file(path() / name); }

Finished Workspace::run(const std::vector<std::string>& command, const std::string& input) const {
  return Process(command, path(), input, environment()).wait();
}

Finished Workspace::arena(const std::vector<std::string>& arguments, const std::string& input) const {
  return start_arena(arguments, input)->wait();
}

std::unique_ptr<Process> Workspace::start_arena(std::vector<std::string> arguments, const std::string& input) const {
  arguments.insert(arguments.begin(), referee::Installation::current().program());
  return std::make_unique<Process>(arguments, path(), input, environment());
}

std::vector<std::string> Workspace::environment() const { return {"XDG_CACHE_HOME=" + (path() / ".cache").string()}; }

}  // namespace arena::test
