#include "referee/apps/grading/bundle/bundle.hpp"

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace grading {
namespace {

ExitStatus bundle(const GameRegistry& games, const Arguments& arguments) {
  const auto* const name = std::ranges::find(recipient_names, arguments.text("FOR"));
  BundleOptions options{static_cast<Recipient>(name - recipient_names.begin()), arguments.text("--out"),
                        arguments.integer("--time-budget", 5, 86'400), jobs_from(arguments), arguments.all("--wheel")};
  if (std::filesystem::is_directory(options.file))
    throw InputError(options.file, 0, "--out names the file to write, not a folder");
  if (options.recipient == Recipient::students && arguments.has("--include-hidden")) {
    throw InputError("a bundle for students never holds hidden parts");
  }
  if (options.recipient != Recipient::students && arguments.has("--wheel")) {
    throw InputError("--wheel is for the students' bundle; a hosted grader's already holds Arena");
  }
  Assignment assignment = load_assignment(arguments.text("ASSIGNMENT"), games);
  options.all_points = assignment.points();
  if (options.recipient != Recipient::gradescope && !arguments.has("--include-hidden")) assignment.drop_hidden_parts();
  const std::filesystem::path beside = options.file.parent_path() / assignment.file.stem().concat(".secret");
  assignment.secret_file = arguments.path("--secret-file").value_or(assignment.secret_file.value_or(beside));
  print_result(printable(write_bundle(std::move(assignment), games, options)) + "\n");
  return exit_done;
}

}  // namespace
}  // namespace grading

Command bundle_command(const GameRegistry& /*games*/) {
  const std::vector<Option> own = {
      {.name = "FOR",
       .help = "A hosted grader, or 'students' for the public parts alone.",
       .required = true,
       .choices = {grading::recipient_names.begin(), grading::recipient_names.end()}},
      {.name = "ASSIGNMENT", .help = "A TOML file with the parts and their points.", .required = true},
      {.name = "--out", .value_name = "FILE", .help = "The package to write.", .required = true},
      {"--time-budget", "SECONDS",
       "When to stop and write a partial result (default: just under the service's usual timeout)."},
      {"--include-hidden", "",
       "Grade hidden parts on Autolab or PrairieLearn, where students see every result at once."},
      {.name = "--wheel",
       .value_name = "FILE",
       .help = "Arena's wheel, for the students' dev container. Give one for each processor.",
       .repeats = true},
      {"--secret-file", "FILE", "Generates the hidden parts, and is made on first use (default: beside --out)."}};
  return {"bundle",
          "Pack an assignment for a hosted grader, or for students.",
          {"arena bundle gradescope lab.toml --out autograder.zip", "arena bundle students lab.toml --out handout.zip"},
          own + shared_options({"--jobs"}),
          grading::bundle};
}

}  // namespace arena::referee
