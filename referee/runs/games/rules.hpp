// The referee's side of sdk/include/arena/game_abi.h.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "referee/agents/hosted/host_session.hpp"
#include "referee/runs/games/game_source.hpp"
#include "referee/runs/games/watchdog.hpp"

namespace arena::referee {

struct RulesOptions {
  /// C++ is built with AddressSanitizer and UBSan.
  bool sanitize = false;
  /// What the rules print goes to stderr.
  bool show_prints = false;
  /// A drawing that fails is a `RulesError`, and not merely a lost picture.
  bool strict = false;
};

/// A `RulesError`, in the parts that `arena check` shows.
class RulesFailure : public RulesError {
 public:
  RulesFailure(Problem place, std::string printed)
      : RulesError(place), problem(std::move(place)), log(std::move(printed)) {}

  Problem problem;
  std::string log;
};

/// A game's code, built and ready to run. It is the organiser's own, so it is not confined. Safe from any thread.
class Rules {
 public:
  /// Throws `InputError` if it does not build or load.
  Rules(GameSource source, const RulesOptions& options);

  const GameSource& source() const { return source_; }
  const RulesOptions& options() const { return options_; }
  /// Its answer to `describe`.
  const std::string& description() const { return description_; }

  /// That the author's `function` broke the contract.
  RulesFailure failure(std::string_view function, const std::string& cause) const;
  /// For a failure as a game's host words it.
  RulesFailure failure_from(std::string_view words, std::string log = "") const;

 private:
  friend class RulesProcess;

  Job prepare_python();
  Job prepare_cpp();

  GameSource source_;
  RulesOptions options_;
  StagedFolder folder_;
  std::vector<std::string> host_command_;
  std::vector<std::string> host_environment_;
  PreparedJob job_;
  std::string description_;
};

/// One line of a reply.
struct RulesLine {
  char tag = 0;
  std::size_t seat = 0;
  std::string_view text;

  /// With its line ends back.
  std::string words() const;
};

/// A fresh process of the rules, for one episode or one other request. It stays on the thread that made it.
class RulesProcess {
 public:
  explicit RulesProcess(const Rules& rules);
  RulesProcess(const RulesProcess&) = delete;
  RulesProcess& operator=(const RulesProcess&) = delete;
  ~RulesProcess();

  /// The reply lasts until the next call. Throws `RulesFailure` if the rules throw, crash or hang.
  const std::vector<RulesLine>& ask(std::string_view request);

 private:
  [[noreturn]] void fail_by_hanging();
  [[noreturn]] void fail_by(const std::optional<host::FrameHeader>& header);

  const Rules& rules_;
  std::unique_ptr<Host> host_;
  Watchdog watchdog_;
  std::string outgoing_;
  std::vector<RulesLine> lines_;
};

}  // namespace arena::referee
