#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"
#include "referee/agents/python/interpreter.hpp"

namespace arena::referee {

/// An existing program that reads stdin and writes stdout, and all that it needs.
struct Program {
  using Fit = std::function<void(Job&)>;

  /// Staged as the folder where it starts.
  Submission own;
  /// The first word is a path: an absolute one, or one into `own`.
  std::vector<std::string> command;
  std::vector<std::string> environment;
  /// What it may read beside the system's files and its own.
  std::vector<std::filesystem::path> readable;
  bool sanitized = false;
  /// It speaks JSON lines, not the game's text protocol.
  bool json = false;
  /// As in `AgentInfo`.
  std::string software;
  /// If set, it adapts the job to each episode, once that has its limits and scratch folder.
  Fit fit;

  /// The `executable` that was built from `sources`.
  static Program compiled(Submission sources, std::string executable);
  /// The file of `own` that the command starts; null if it starts a program of the machine's.
  const ArchivedFile* own_executable() const;
  /// Has a compiled program say where it is at a time limit.
  void add_stack_teller();
  /// `python` with these arguments.
  static Program python(const Interpreter& python, Submission own, const std::vector<std::string>& arguments);
};

}  // namespace arena::referee
