#include "referee/agents/build/compiler.hpp"

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {

Compiler::Compiler(const std::vector<ArchivedFile>& sources, const BuildOptions& options, const Toolchain& tools)
    : options_(options),
      tools_(tools),
      sources_(sources),
      sdk_(tools.sdk.files),
      driver_("g++-" + to_hex(hash_of({scratch_.path().native()})).substr(0, 16)) {}

std::vector<std::string> Compiler::command(std::string_view flags) const {
  std::vector<std::string> words = {tools_.compiler, "-I" + sdk_.path().string()};
  for (const std::string_view flag : split(flags)) words.emplace_back(flag);
  const auto show_as = [&](const StagedFolder& staged, const fs::path& shown) {
    words.push_back("-fdebug-prefix-map=" + staged.path().string() + "=" + shown.string());
  };
  show_as(sources_, options_.debug_folder.value_or("."));
  if (options_.debug_folder) show_as(sdk_, Installation::current().sdk_include());
  return words;
}

bool Compiler::run(std::vector<std::string> command, const std::vector<fs::path>& readable) {
  start(std::move(command), {}, readable);
  return finish();
}

void Compiler::start(std::vector<std::string> command, const JobStreams& streams,
                     const std::vector<fs::path>& readable) {
  Job job{.profile = Profile::compiler,
          .confinement = options_.confinement,
          .limits = options_.limits,
          .command = std::move(command),
          .alias = tools_.compiler.parent_path() / driver_,
          .environment = {"LC_ALL=C", "SOURCE_DATE_EPOCH=0",
                          "PATH=" + tools_.compiler.parent_path().string() + ":/usr/bin:/bin"},
          .folder = sources_.path(),
          .readable = tools_.folders(),
          .scratch = scratch_.path(),
          .scratch_mib = 256};
  job.readable.push_back(sdk_.path());
  job.readable.insert(job.readable.end(), readable.begin(), readable.end());
  warden_.start(job, streams);
}

bool Compiler::finish() {
  ending_ = warden_.wait();
  if (ending_.cause == EndCause::not_started) {
    throw std::system_error(ending_.code, std::generic_category(), "cannot run the compiler in the sandbox");
  }
  doubt_ = ending_.succeeded() ? std::nullopt : doubt_about_build(ending_, options_.limits, driver_);
  if (!ending_.succeeded()) sources_.require_intact();
  for (std::size_t at = 0; (at = ending_.log.find(driver_, at)) != std::string::npos;)
    ending_.log.replace(at, driver_.size(), "g++");
  return ending_.succeeded();
}

}  // namespace arena::referee
