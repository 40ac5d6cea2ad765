#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/agents/build/compile.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/sandbox/client/blame.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {

/// Runs the toolchain in the sandbox, on one set of sources and with a scratch folder of its own.
class Compiler {
 public:
  Compiler(const std::vector<ArchivedFile>& sources, const BuildOptions& options, const Toolchain& tools);

  const StagedFolder& sources() const { return sources_; }
  const StagedFolder& sdk() const { return sdk_; }
  const std::filesystem::path& scratch() const { return scratch_.path(); }

  /// The compiler with the SDK and with `flags`, which are separated by spaces.
  std::vector<std::string> command(std::string_view flags) const;

  /// Whether it succeeded. Throws if the failure is not the sources'.
  bool run(std::vector<std::string> command, const std::vector<std::filesystem::path>& readable = {});
  /// The same in two steps.
  void start(std::vector<std::string> command, const JobStreams& streams,
             const std::vector<std::filesystem::path>& readable = {});
  bool finish();

  /// Of the last run.
  const Ending& ending() const { return ending_; }
  const std::optional<Doubt>& doubt() const { return doubt_; }

 private:
  const BuildOptions& options_;
  const Toolchain& tools_;
  StagedFolder sources_;
  StagedFolder sdk_;
  StagedFolder scratch_;
  Warden warden_;
  /// The compiler signs its own complaints with this name.
  std::string driver_;
  Ending ending_;
  std::optional<Doubt> doubt_;
};

}  // namespace arena::referee
