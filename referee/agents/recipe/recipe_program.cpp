#include "referee/agents/recipe/recipe_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/cache.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/agents/recipe/mistakes.hpp"
#include "referee/agents/stdio/references.hpp"
#include "referee/base/prefer.hpp"
#include "referee/base/replaced.hpp"
#include "referee/base/system/packing.hpp"
#include "referee/base/system/programs.hpp"
#include "referee/sandbox/client/mechanisms.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view main_mark = "{main}";
constexpr Limits build_limits{.cpu_seconds = 60, .wall_seconds = 180, .memory_mib = 2048, .output_mib = 1};

/// The file's name reaches the shell as an argument, and so stays text.
std::string with_main_as_argument(std::string script) {
  // Quotes of the organiser's own would undo these.
  for (const std::string_view mark : {std::string_view(R"("{main}")"), std::string_view("'{main}'"), main_mark}) {
    script = replaced(std::move(script), mark, R"("$1")");
  }
  return script;
}

std::string stem_of(const fs::path& path) { return to_lower(path.stem().native()); }

/// Empty if several could be.
std::string main_file(const Recipe& recipe, const Submission& submission) {
  std::vector<std::string> paths = recipe.sources(submission);
  std::set<std::string> loaded;
  for (const ArchivedFile& file : submission.files) {
    if (!std::ranges::binary_search(paths, file.path)) continue;
    for (const std::string& module : loaded_modules(file.content)) loaded.insert(stem_of(module));
  }
  prefer(paths, [](const fs::path& path) { return std::ranges::count(path, "node_modules") == 0; });
  for (const char* name : {"main", "agent"}) prefer(paths, [&](const fs::path& path) { return stem_of(path) == name; });
  prefer(paths, [](const fs::path& path) {
    const std::string stem = stem_of(path);
    return !stem.starts_with("test") && !stem.ends_with(".test") && !stem.ends_with("_test");
  });
  prefer(paths, [](const fs::path& path) { return !path.has_parent_path(); });
  prefer(paths, [](const fs::path& path) { return stem_of(path) == "index"; });
  prefer(paths, [&](const fs::path& path) { return !loaded.contains(stem_of(path)); });
  // So that no tool takes the name for an option.
  return paths.size() == 1 ? "./" + paths.front() : "";
}

std::vector<fs::path> tool_folders(const Recipe& recipe) {
  std::vector<fs::path> folders;
  for (const fs::path& tools : recipe.tools) folders.insert(folders.end(), {tools / "bin", tools});
  return folders;
}

std::string search_path(const Recipe& recipe) {
  std::string path = "PATH=";
  for (const fs::path& folder : tool_folders(recipe)) path += folder.string() + ":";
  return path + "/usr/local/bin:/usr/bin:/bin";
}

/// A program that is not the submission's own.
fs::path tool_named(const Recipe& recipe, const std::string& name) {
  std::vector<fs::path> places = mapped(tool_folders(recipe), [&](const fs::path& folder) { return folder / name; });
  for (fs::path& found : programs_named(name)) places.push_back(std::move(found));
  for (const fs::path& place : places) {
    if (std::error_code missing; fs::is_regular_file(place, missing)) return place;
  }
  throw InputError(fmt::format("agents in {} are run by '{}', which is not installed", recipe.name, name));
}

void require_reachable_tools(const Recipe& recipe, const Confinement& confinement) {
  const bool as_other_user = confinement.enabled && Mechanisms::of_this_machine().second_user;
  for (const fs::path& tools : recipe.tools) {
    std::error_code missing;
    if (fs::exists(tools, missing) && (!as_other_user || is_open_to_others(tools))) continue;
    throw InputError(tools.string(), 0,
                     fmt::format("[language.{}] needs this, but it is missing{}", recipe.name,
                                 as_other_user ? ", or closed to other users, as whom agents run under root" : ""));
  }
}

class RecipeBuild {
 public:
  RecipeBuild(const Recipe& recipe, const Submission& submission, const Confinement& confinement)
      : sources_(recipe.sources(submission)) {
    const StagedFolder sources(submission.files);
    const std::string script = R"(cp -R --reflink=never . "$TMPDIR/agent" && cd "$TMPDIR/agent" || exit 126)"
                               "\nset -e\n" +
                               with_main_as_argument(recipe.build);
    Warden warden;
    warden.start({.profile = Profile::compiler,
                  .confinement = confinement,
                  .limits = build_limits,
                  .command = {"/bin/sh", "-c", script, "build", main_file(recipe, submission)},
                  .environment = {"SOURCE_DATE_EPOCH=0", search_path(recipe)},
                  .folder = sources.path(),
                  .readable = recipe.tools,
                  .scratch = scratch_.path(),
                  .scratch_mib = 512});
    ending_ = warden.wait();
    if (!ending_.succeeded()) sources.require_intact();
  }

  std::optional<Doubt> doubt() const {
    if (ending_.succeeded() || names_own_mistake(ending_, sources_)) return std::nullopt;
    // No compiler of the recipe's signs its complaints with this name.
    return doubt_about_build(ending_, build_limits, scratch_.path());
  }

  Build result() const {
    if (!ending_.succeeded()) return {Build::Kind::error, build_failure(ending_, build_limits)};
    try {
      const fs::path folder = scratch_.path() / "agent";
      if (!fs::is_directory(fs::symlink_status(folder))) throw InputError("its folder has gone");
      return {Build::Kind::program, write_archive(read_submission_as_laid_out(folder).files, Packing::tar)};
    } catch (const UnreadableFile&) {
      throw;
    } catch (const InputError& error) {
      return {Build::Kind::error, "what its build left is refused: " + printable(error.problems().front().cause)};
    }
  }

 private:
  std::vector<std::string> sources_;
  StagedFolder scratch_;
  Ending ending_;
};

std::string build_key(const Recipe& recipe, const Submission& submission, const Confinement& confinement) {
  return to_hex(
      hash_of({"recipe", recipe.build, confinement.enabled ? "confined" : "free", software_of(recipe),
               main_file(recipe, submission), join(submission.paths_ending({""}), "\n"), submission.fingerprint()}));
}

/// Broken tools, too, make a build fail.
void require_starter_to_build(const Recipe& recipe, const Confinement& confinement) {
  const Build control = RecipeBuild(recipe, recipe.starter, confinement).result();
  if (control.kind != Build::Kind::error) return;
  throw std::runtime_error(fmt::format("the starter of [language.{}] fails too: {}", recipe.name, control.content));
}

/// Enough where the compiler has named a mistake.
void require_starter_to_have_built(const Recipe& recipe, const Confinement& confinement) {
  static std::mutex mutex;
  static std::set<std::string> proven;
  const std::string key = build_key(recipe, recipe.starter, confinement);
  const std::scoped_lock lock(mutex);
  if (proven.contains(key)) return;
  require_starter_to_build(recipe, confinement);
  proven.insert(key);
}

Build built(const Recipe& recipe, const Submission& submission, const Confinement& confinement, bool fresh) {
  const BuildCache cache;
  const std::string key = build_key(recipe, submission, confinement);
  if (std::optional<Build> found = cache.find(key); found && (found->kind != Build::Kind::error || !fresh))
    return *found;

  Build build;
  std::optional<Doubt> doubt;
  settle([&] {
    const RecipeBuild attempt(recipe, submission, confinement);
    build = attempt.result();
    return doubt = attempt.doubt();
  });
  if (doubt) {
    require_starter_to_build(recipe, confinement);
  } else if (build.kind == Build::Kind::error) {
    require_starter_to_have_built(recipe, confinement);
  }
  cache.keep(key, build);
  return build;
}

}  // namespace

std::string software_of(const Recipe& recipe) {
  static std::mutex mutex;
  static std::map<std::vector<fs::path>, std::string> known;
  std::vector<fs::path> places = tool_folders(recipe);
  places.insert(places.end(), {"/usr/bin", "/usr/lib", "/usr/local/bin", "/usr/local/lib"});
  const std::scoped_lock lock(mutex);
  std::string& software = known[places];
  if (software.empty()) software = software_fingerprint(places);
  return software;
}

std::variant<Program, std::string> program_by(const Recipe& recipe, const Submission& submission,
                                              const Confinement& confinement, bool fresh) {
  require_reachable_tools(recipe, confinement);
  const std::string main = main_file(recipe, submission);
  if (main.empty() && (recipe.build + join(recipe.run, " ")).find(main_mark) != std::string::npos) {
    return fmt::format("cannot tell which file to start ({}); call it main{}",
                       excerpt(join(recipe.sources(submission), ", "), 200), recipe.extensions.front());
  }
  Program program{
      .own = submission,
      .command = mapped(recipe.run, [&](const std::string& word) { return replaced(word, main_mark, main); }),
      .environment = {search_path(recipe)},
      .readable = recipe.tools,
      .software = software_of(recipe)};
  if (!recipe.build.empty()) {
    Build build = built(recipe, submission, confinement, fresh);
    if (build.kind == Build::Kind::error) return std::move(build.content);
    program.own.files = read_archive("a build", build.content, {});
  }

  const fs::path first = fs::path(program.command.front()).lexically_normal();
  if (first.is_absolute() || program.command.front().find('/') == std::string::npos) {
    const fs::path tool = tool_named(recipe, first);
    program.command.front() = tool;
    std::ranges::copy(installed_parts_of(tool), std::back_inserter(program.readable));
    return program;
  }
  const auto own = std::ranges::find(program.own.files, first.native(), &ArchivedFile::path);
  if (own != program.own.files.end()) {
    own->executable = true;
    return program;
  }
  std::string missing = fmt::format("there is no {} to run", printable_line(program.command.front()));
  if (recipe.starter.fingerprint() == submission.fingerprint()) {
    throw InputError(fmt::format("once the starter of [language.{}] is built, {}", recipe.name, missing));
  }
  // It throws if the recipe's two commands disagree.
  program_by(recipe, recipe.starter, confinement, fresh);
  return missing;
}

}  // namespace arena::referee
