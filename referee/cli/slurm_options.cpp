#include "referee/cli/slurm_options.hpp"

#include <algorithm>
#include <array>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

/// Slurm's arrays stop here unless a site raises the limit.
constexpr int most_tasks = 1000;

std::vector<std::string> task_arguments(const Command& command, const Arguments& command_line) {
  constexpr std::array<std::string_view, 5> not_for_tasks = {"--fresh", "--slurm", "--sbatch", "--no-wait", "--out"};
  std::vector<std::string> words = {command.name};
  for (const Option& option : command.options) {
    if (std::ranges::count(not_for_tasks, option.name) > 0) continue;
    for (const std::string& value : command_line.all(option.name)) {
      if (value == "-") throw InputError("Slurm tasks cannot read stdin; name a file");
      if (option.name.starts_with("--")) {
        words.push_back(option.value_name.empty() ? option.name : option.name + "=" + value);
      } else {
        words.push_back(value);
      }
    }
  }
  return words;
}

/// One value may hold several options, "--partition=short --time=30", or an option with spaces, "--comment=my class".
std::vector<std::string> sbatch_words(const std::vector<std::string>& values) {
  std::vector<std::string> words;
  for (const std::string& value : values) {
    bool in_value = false;
    for (const std::string_view word : split(value)) {
      if (in_value && !word.starts_with('-')) {
        words.back().append(" ").append(word);
      } else {
        words.emplace_back(word);
        in_value = word.find('=') != std::string_view::npos;
      }
    }
  }
  return words;
}

}  // namespace

std::optional<SlurmRequest> slurm_request_from(const Command& command, const Arguments& command_line,
                                               const Arguments& arguments, const std::filesystem::path& out) {
  if (command_line.has("--slurm") && arguments.has("--shard"))
    throw InputError("--slurm makes its own shards; leave out --shard");
  // A task reads the same file, `slurm` key and all, and must play its shard rather than submit again.
  if (arguments.has("--shard")) return std::nullopt;
  const auto tasks = arguments.integer("--slurm", 1, most_tasks);
  if (!tasks && (command_line.has("--sbatch") || command_line.has("--no-wait")))
    throw InputError("--sbatch and --no-wait go with --slurm N");
  if (!tasks) return std::nullopt;
  return SlurmRequest{out, static_cast<std::size_t>(*tasks), task_arguments(command, command_line),
                      sbatch_words(arguments.all("--sbatch")), !arguments.has("--no-wait")};
}

}  // namespace arena::referee
