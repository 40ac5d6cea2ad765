#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "arena/core/text.hpp"
#include "referee/apps/grading/grades/time_budget.hpp"
#include "referee/apps/grading/output/formats.hpp"
#include "referee/apps/grading/output/publish.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/slurm_options.hpp"
#include "referee/cli/tournament_options.hpp"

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
      {"--time-budget", "SECONDS",
       "Stop after this long. One submission is graded on what was played; a class waits for the next run."},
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

FileNames files_asked_for(const Assignment& assignment) {
  FileNames names;
  for (const Part& part : assignment.parts) {
    if (!part.file.empty()) names.insert(part.file);
  }
  return names;
}

Coursework coursework_from(const GameRegistry& games, const Arguments& arguments, const fs::path& out) {
  Assignment assignment = assignment_from(games, arguments, out);
  PrepareOptions preparing{.sandbox = !arguments.has("--no-sandbox"),
                           .private_paths = own_files(assignment, arguments, out)};
  std::string confinement = confinement_summary(preparing);
  Download download = open_download(arguments.text("SUBMISSIONS"), layout_from(arguments), preparing.private_paths,
                                    files_asked_for(assignment));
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
  const std::vector<Field> fields = prepare_fields(coursework, all_parts(coursework.assignment));
  const std::vector<PartTournament> tournaments = tournaments_of(coursework, fields, out);
  std::vector<Leg> legs;
  legs.reserve(tournaments.size());
  for (const auto& [part, tournament] : tournaments) legs.push_back({&tournament, part_folder(part)});
  const SlurmResult result = play_on_slurm(legs, request.value());
  if (result == SlurmResult::complete) return publish(coursework, fields, cohort, out, arguments);
  return result == SlurmResult::submitted ? exit_done : exit_referee_error;
}

/// Builds and plays within a time budget. Work that outlasts the budget goes on using this object.
class TimedPlay {
 public:
  TimedPlay(const Coursework& coursework, fs::path out, std::optional<double> seconds,
            TimeBudget::Clock::time_point begun)
      : coursework_(coursework),
        out_(std::move(out)),
        fields_(coursework.assignment.parts.size()),
        budget_(seconds, begun) {
    // One submission is graded on what there is, so a slow build must not cost it the parts before.
    const bool in_stages = seconds && coursework.download.layout == Layout::one;
    stages_ = in_stages ? stages_of(coursework.assignment) : std::vector<Stage>{all_parts(coursework.assignment)};
  }

  /// False if a compiler or an agent is still at work.
  bool run() {
    for (const Stage& stage : stages_) {
      if (!budget_.run([this, &stage] { staged_ = prepare_fields(coursework_, stage); })) return false;
      for (const Part* part : stage) {
        const std::size_t index = part - coursework_.assignment.parts.data();
        fields_[index] = staged_[index];
      }
      defer_interruptions();
      if (!budget_.run([this] { play(); })) return false;
      if (interrupted()) break;
    }
    print_note("played " + counted(played_, "episode"));
    return true;
  }

  /// Empty for the parts that were not built in time.
  const std::vector<Field>& fields() const { return fields_; }
  bool stopped_early() const { return stopped_early_; }

 private:
  void play() {
    played_ += play_parts(coursework_, staged_, out_, [this] {
      if (budget_.is_nearly_spent()) stopped_early_ = true;
      return interrupted() || stopped_early_;
    });
  }

  const Coursework& coursework_;
  fs::path out_;
  std::vector<Stage> stages_;
  std::vector<Field> staged_;
  std::vector<Field> fields_;
  std::size_t played_ = 0;
  std::atomic<bool> stopped_early_ = false;
  TimeBudget budget_;
};

/// Unless told to, a look at one submission or at the public parts never replaces the class's grades.
fs::path results_folder(const fs::path& home, const Arguments& arguments, Layout layout) {
  if (arguments.has("--out")) return home;
  if (layout == Layout::one) return home / "single";
  return arguments.has("--public") ? home / "public" : home;
}

ExitStatus leave_class_ungraded() {
  print_note(
      "the time budget ran out, so no grade was given or changed; what was built and played is saved, and the "
      "same command will go on from there");
  return exit_referee_error;
}

ExitStatus grade(const GameRegistry& games, const Arguments& arguments) {
  const auto begun = TimeBudget::Clock::now();
  const fs::path home = arguments.path("--out").value_or("grades" / fs::path(arguments.text("ASSIGNMENT")).stem());
  Coursework coursework = coursework_from(games, arguments, home);
  const fs::path out = results_folder(home, arguments, coursework.download.layout);
  make_private_folder(out);
  const Cohort cohort(coursework, gradebook_from(arguments, coursework.assignment));
  if (arguments.has("--slurm") || arguments.has("--sbatch") || arguments.has("--no-wait")) {
    return grade_on_slurm(coursework, cohort, out, arguments);
  }

  TimedPlay play(coursework, out, arguments.real("--time-budget", 0.1, 1e7), begun);
  const bool ended = play.run();
  if (interrupted()) {
    print_note("interrupted: what was played is saved, and the same command will go on from there");
    coursework.download.scratch.reset();
    end_by_interruption();
  }
  const bool unfinished_class = coursework.download.layout != Layout::one && (!ended || play.stopped_early());
  const ExitStatus status =
      unfinished_class ? leave_class_ungraded() : publish(coursework, play.fields(), cohort, out, arguments);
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
