#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/cli/slurm_options.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/grading/formats.hpp"
#include "referee/grading/publish.hpp"
#include "referee/grading/time_budget.hpp"
#include "referee/system/interruption.hpp"
#include "referee/system/terminal.hpp"

namespace arena::referee {
namespace grading {
namespace {

namespace fs = std::filesystem;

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
      format_option({"table", "json", "csv", "gradescope", "autolab", "prairielearn", "junit"}),
      {"--public", "", "Grade the public parts alone, as a student would."},
      {"--include-hidden", "",
       "Grade hidden parts in the formats that leave them out: autolab, prairielearn and junit."},
      {.name = "--layout",
       .value_name = "LAYOUT",
       .help = "How to read SUBMISSIONS, where the guess is wrong.",
       .choices = {layout_names.begin(), layout_names.end()}},
      {"--metadata", "FILE", "Gradescope's submission_metadata.json, for the lateness of one submission."},
      {"--time-budget", "SECONDS", "Stop playing after this long, and grade what was played."},
      {"--secret-file", "FILE", "Generates the hidden parts, and is made on first use (default: in --out)."}};
  return own + shared_options({"--jobs", "--no-sandbox", "--shard", "--slurm", "--sbatch", "--no-wait"});
}

std::string format_from(const Arguments& arguments) { return arguments.text("--format", "table"); }

bool is_hosted(const std::string& format) { return format != "table" && format != "json" && format != "csv"; }

std::optional<Layout> layout_from(const Arguments& arguments) {
  if (is_hosted(format_from(arguments))) return Layout::one;
  if (!arguments.has("--layout")) return std::nullopt;
  return static_cast<Layout>(std::ranges::find(layout_names, arguments.text("--layout")) - layout_names.begin());
}

/// Gradescope's own is beside the submission's folder.
std::optional<fs::path> metadata_from(const Arguments& arguments) {
  const fs::path beside = fs::path(arguments.text("SUBMISSIONS")) / "../submission_metadata.json";
  std::error_code absent;
  const bool found = format_from(arguments) == "gradescope" && fs::exists(beside, absent);
  return arguments.has("--metadata") || !found ? arguments.path("--metadata") : beside;
}

Assignment assignment_from(const GameRegistry& games, const Arguments& arguments, const fs::path& out) {
  Assignment assignment = load_assignment(arguments.text("ASSIGNMENT"), games);
  const bool shown_at_once = is_hosted(format_from(arguments)) && format_from(arguments) != "gradescope";
  if (arguments.has("--public") || (shown_at_once && !arguments.has("--include-hidden")))
    assignment.drop_hidden_parts();
  if (arguments.has("--secret-file")) assignment.secret_file = arguments.path("--secret-file");
  if (!assignment.secret_file && assignment.has_hidden_part() && arguments.has("--shard")) {
    throw InputError("the shards must share a secret for the hidden parts: give each the same --secret-file");
  }
  if (!assignment.secret_file) assignment.secret_file = out / "secret";
  GradebookOptions& gradebook = assignment.gradebook;
  gradebook.id_column = arguments.text("--id-column", gradebook.id_column);
  gradebook.grade_column = arguments.text("--grade-column", gradebook.grade_column);
  return assignment;
}

/// The instructor's files: none is a submission, and no agent may read one.
std::vector<fs::path> own_files(const Assignment& assignment, const Arguments& arguments, const fs::path& out) {
  std::vector<fs::path> paths{out, *assignment.secret_file, assignment.file};
  if (!arguments.has("--out")) paths.push_back(out.parent_path());
  if (const auto roster = arguments.path("--roster")) paths.push_back(*roster);
  for (const Part& part : assignment.parts) {
    for (const Given& set : part.sets) paths.push_back(set.path());
  }
  return paths;
}

void note_download(const Download& download) {
  constexpr std::array<std::string_view, layout_names.size()> sources = {"", "a folder", "Canvas", "Moodle",
                                                                         "Gradescope"};
  print_note(fmt::format("{} from {}", counted(download.handins.size(), "submission"),
                         sources[static_cast<std::size_t>(download.layout)]));
  if (!download.passed_over.empty()) print_note("note: passed over " + join(download.passed_over, ", "));
}

Coursework coursework_from(const GameRegistry& games, const Arguments& arguments, const fs::path& out) {
  Assignment assignment = assignment_from(games, arguments, out);
  PrepareOptions preparing{.sandbox = !arguments.has("--no-sandbox"),
                           .private_paths = own_files(assignment, arguments, out)};
  std::string confinement = confinement_summary(preparing);
  Download download = open_download(arguments.text("SUBMISSIONS"), layout_from(arguments), preparing.private_paths);
  if (download.layout != Layout::one) {
    note_download(download);
    preparing.private_paths.push_back(download.source);
  } else if (const std::optional<fs::path> metadata = metadata_from(arguments)) {
    apply_gradescope_metadata(*metadata, download.handins.front(), assignment.late);
  } else if (!is_hosted(format_from(arguments)) && !arguments.has("--roster")) {
    drop_absent_hidden_parts(assignment);
  }
  make_private_folder(out);
  std::vector<InstanceSet> sets = open_sets(assignment, games);
  return {games,
          std::move(assignment),
          std::move(sets),
          std::move(download),
          std::move(preparing),
          std::move(confinement),
          jobs_from(arguments),
          shard_from(arguments)};
}

std::optional<Gradebook> gradebook_from(const Arguments& arguments, const Assignment& assignment) {
  if (!arguments.has("--roster")) return std::nullopt;
  return Gradebook(read_roster(arguments.text("--roster"), assignment.gradebook.id_column), assignment);
}

ExitStatus publish(const Coursework& coursework, const std::vector<Field>& fields, const Cohort& cohort,
                   const fs::path& out, const Arguments& arguments) {
  if (arguments.has("--shard")) {
    print_note("a shard gives no grades: join all with 'arena merge', then grade with that folder as --out");
    return exit_done;
  }
  return publish_grades(coursework, fields, cohort, out, format_from(arguments)) > 0 ? exit_referee_error : exit_done;
}

ExitStatus grade_on_slurm(const Coursework& coursework, const Cohort& cohort, const fs::path& out,
                          Arguments arguments) {
  if (arguments.has("--time-budget")) throw InputError("--time-budget does not go with --slurm");
  arguments.add("--secret-file", {coursework.assignment.secret_file->string()});
  const auto request = slurm_request_from({.name = "grade", .options = grade_options()}, arguments, arguments, out);
  const std::vector<Field> fields = prepare_fields(coursework);
  const std::vector<PartTournament> tournaments = tournaments_of(coursework, fields, out);
  std::vector<Leg> legs;
  legs.reserve(tournaments.size());
  for (const auto& [part, tournament] : tournaments) legs.push_back({&tournament, part_folder(part)});
  const SlurmResult result = play_on_slurm(legs, request.value());
  if (result == SlurmResult::complete) return publish(coursework, fields, cohort, out, arguments);
  return result == SlurmResult::submitted ? exit_done : exit_referee_error;
}

ExitStatus grade(const GameRegistry& games, const Arguments& arguments) {
  const auto begun = TimeBudget::Clock::now();
  const fs::path out = arguments.path("--out").value_or("grades" / fs::path(arguments.text("ASSIGNMENT")).stem());
  Coursework coursework = coursework_from(games, arguments, out);
  const Cohort cohort(coursework, gradebook_from(arguments, coursework.assignment));
  if (arguments.has("--slurm") || arguments.has("--sbatch") || arguments.has("--no-wait")) {
    return grade_on_slurm(coursework, cohort, out, arguments);
  }

  std::vector<Field> fields;
  TimeBudget budget(arguments.real("--time-budget", 0.1, 1e7), begun);
  const bool built = budget.run([&] { fields = prepare_fields(coursework); });
  defer_interruptions();
  const bool ended = built && budget.run([&] {
    const auto should_stop = [&] { return interrupted() || budget.is_nearly_spent(); };
    print_note("played " + counted(play_parts(coursework, fields, out, should_stop), "episode"));
  });
  if (interrupted()) {
    print_note("interrupted: what was played is saved, and the same command will go on from there");
    coursework.download.scratch.reset();
    end_by_interruption();
  }
  const std::vector<Field> nobody(coursework.assignment.parts.size());
  const ExitStatus status = publish(coursework, built ? fields : nobody, cohort, out, arguments);
  if (ended) return status;
  // A compiler or an agent is still at work, and ends with this process.
  coursework.download.scratch.reset();
  std::_Exit(status);
}

}  // namespace
}  // namespace grading

Command grade_command(const GameRegistry& /*games*/) {
  return {"grade",
          "Grade one submission or a whole class.",
          {"arena grade lab.toml submissions.zip --roster gradebook.csv", "arena grade lab.toml agent.cpp --public"},
          grading::grade_options(),
          grading::grade};
}

}  // namespace arena::referee
