#pragma once

#include "referee/apps/grading/downloads/download.hpp"
#include "referee/runs/cluster/slurm_run.hpp"

namespace arena::referee::grading {

/// What `arena grade` can be asked; its flags say what each member means.
struct GradeRequest {
  std::filesystem::path assignment;
  std::filesystem::path submissions;
  std::optional<std::filesystem::path> out, roster, metadata, secret_file;
  std::optional<std::string> id_column, grade_column;
  std::string format = "table";
  std::optional<Layout> layout;
  bool public_only = false;
  bool include_hidden = false;
  bool replace_grades = false;
  bool sandbox = true;
  bool fresh = false;
  std::optional<double> time_budget;
  std::size_t jobs = 1;
  std::optional<Shard> shard;
  /// Its folder and the secret are filled in.
  std::optional<SlurmRequest> slurm;
};

struct GradeResult {
  /// False if any grade is withheld, or the class was left ungraded.
  bool complete = true;
  /// A compiler or an agent outlasted the time budget. It ends with the process, so call `end_abruptly`.
  bool work_goes_on = false;
};

/// Builds, plays, grades, and writes and prints the results. It returns early if the process is `interrupted`.
GradeResult grade(const GameRegistry& games, const GradeRequest& request);

}  // namespace arena::referee::grading
