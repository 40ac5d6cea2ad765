#include "referee/apps/grading/workflow.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/cli/slurm_options.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace grading {
namespace {

std::vector<Option> grade_options() {
  const std::vector<Option> own = {
      {.name = "ASSIGNMENT", .help = "A TOML file with the parts and their points.", .required = true},
      {.name = "SUBMISSIONS",
       .help = "One submission, a folder with one for each student, or the download of Canvas, Moodle or Gradescope.",
       .required = true},
      {"--out", "DIR",
       "For grades, feedback and records (default grades/ASSIGNMENT). Grading again plays only what changed."},
      {"--roster", "CSV",
       "Canvas's gradebook, Moodle's worksheet or any class list, to be filled in as gradebook.csv."},
      {"--grade-column", "HEADING", "The roster's column for the grades (default: the assignment's title, or Grade)."},
      {"--id-column", "HEADING", "The roster's column of ids, if it has an unusual heading."},
      {"--replace-grades", "", "Replace even those grades in the roster that Arena did not give."},
      format_option({"table", "json", "csv", "gradescope", "autolab", "prairielearn", "junit"}),
      {"--public", "", "Grade the public parts alone, as a student would."},
      {"--include-hidden", "",
       "Grade hidden parts in the formats that leave them out: autolab, prairielearn and junit."},
      {.name = "--layout",
       .value_name = "LAYOUT",
       .help = "How to read SUBMISSIONS, where the guess is wrong.",
       .choices = {layout_names.begin(), layout_names.end()}},
      {"--metadata", "FILE", "Gradescope's submission_metadata.json, for the lateness of one submission."},
      {"--time-budget", "SECONDS",
       "Stop after this long. One submission is graded on what was played; a class waits for the next run."},
      {"--secret-file", "FILE", "Generates the hidden parts, and is made on first use (default: in --out)."}};
  return own + shared_options({"--fresh", "--jobs", "--no-sandbox", "--shard", "--slurm", "--sbatch", "--no-wait"});
}

ExitStatus grade_as_asked(const GameRegistry& games, const Arguments& arguments) {
  GradeRequest request{
      .assignment = arguments.text("ASSIGNMENT"),
      .submissions = arguments.text("SUBMISSIONS"),
      .out = arguments.path("--out"),
      .roster = arguments.path("--roster"),
      .metadata = arguments.path("--metadata"),
      .secret_file = arguments.path("--secret-file"),
      .format = arguments.text("--format", "table"),
      .public_only = arguments.has("--public"),
      .include_hidden = arguments.has("--include-hidden"),
      .replace_grades = arguments.has("--replace-grades"),
      .sandbox = !arguments.has("--no-sandbox"),
      .fresh = arguments.has("--fresh"),
      .time_budget = arguments.real("--time-budget", 0.1, 1e7),
      .jobs = jobs_from(arguments),
      .slurm = slurm_request_from({.name = "grade", .options = grade_options()}, arguments, arguments, {})};
  if (arguments.has("--id-column")) request.id_column = arguments.text("--id-column");
  if (arguments.has("--grade-column")) request.grade_column = arguments.text("--grade-column");
  if (arguments.has("--shard")) request.shard = shard_from(arguments);
  if (arguments.has("--layout")) {
    request.layout =
        static_cast<Layout>(std::ranges::find(layout_names, arguments.text("--layout")) - layout_names.begin());
  }
  const GradeResult result = grade(games, request);
  if (interrupted()) end_by_interruption();
  const ExitStatus status = result.complete ? exit_done : exit_referee_error;
  if (result.work_goes_on) end_abruptly(status);
  return status;
}

}  // namespace
}  // namespace grading

Command grade_command(const GameRegistry& /*games*/) {
  return {"grade",
          "Grade one submission or a whole class.",
          {"arena grade lab.toml submissions.zip --roster gradebook.csv", "arena grade lab.toml agent.cpp --public"},
          grading::grade_options(),
          grading::grade_as_asked};
}

}  // namespace arena::referee
