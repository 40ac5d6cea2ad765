#include "referee/agents/entry/runtimes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "arena/core/text.hpp"
#include "referee/agents/java/jvm_options.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

void add_node_options(Job& job) {
  constexpr std::size_t own_mib = 64;
  const std::size_t heap = std::max(job.limits.memory_mib, own_mib + 32) - own_mib;
  // Node stops if it is denied the settings of its OpenSSL, which lie wherever it was installed.
  job.environment.emplace_back("OPENSSL_CONF=/dev/null");
  // With a longer trace, the end of the log would show only Node's own lines.
  job.environment.push_back(
      fmt::format("NODE_OPTIONS=--max-old-space-size={} --max-semi-space-size={} --stack-trace-limit=3", heap * 5 / 8,
                  std::clamp<std::size_t>(heap / 32, 1, 16)));
  // Its timer would keep a new Node from ever being seen to wait for nothing but input. NODE_OPTIONS refuses this one.
  if (const fs::path name = fs::path(job.command.front()).filename(); name == "node" || name == "nodejs") {
    job.command.insert(job.command.begin() + 1, "--no-memory-reducer");
  }
}

struct Runtime {
  std::string_view program;
  void (*fit)(Job&);
  /// Its options go in the environment, so they reach it through a script's "#!" line too.
  bool fits_scripts;
};
constexpr std::array<Runtime, 3> runtimes = {
    {{"java", add_jvm_options, false}, {"node", add_node_options, true}, {"nodejs", add_node_options, true}}};

std::vector<std::string_view> interpreter_words(const Program& program) {
  const ArchivedFile* script = program.own_executable();
  if (script == nullptr || !script->content.starts_with("#!")) return {};
  return split(std::string_view(script->content).substr(0, script->content.find('\n')), " \t\r/");
}

}  // namespace

Program::Fit runtime_fit(const Program& program) {
  const std::vector<std::string_view> first_line = interpreter_words(program);
  for (const Runtime& runtime : runtimes) {
    const bool runs_script = runtime.fits_scripts && std::ranges::count(first_line, runtime.program) > 0;
    if (runs_script || fs::path(program.command.front()).filename() == runtime.program) return runtime.fit;
  }
  return nullptr;
}

}  // namespace arena::referee
