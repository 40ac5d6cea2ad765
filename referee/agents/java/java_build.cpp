#include "referee/agents/java/java_build.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/cache.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/agents/java/java_files.hpp"
#include "referee/agents/java/jvm_options.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {
namespace {

constexpr ArchiveLimits result_limits = {.most_mib = 512, .most_files = 1'000'000};

struct Attempt {
  /// The zip that sdk/java/host/arena/build/Build.java prints, or why there is none.
  Build build;
  std::optional<Doubt> doubt;
};

std::string read_to_end(const Descriptor& pipe) {
  std::string bytes;
  std::array<char, 1 << 14> block;
  for (ssize_t count = 0; (count = ::read(pipe.get(), block.data(), block.size())) != 0;) {
    if (count < 0 && errno != EINTR) throw_system_error("cannot read what the Java compiler made");
    bytes.append(block.data(), std::max<ssize_t>(count, 0));
  }
  return bytes;
}

Attempt run_builder(const Submission& submission, const JavaSdk& sdk, const BuildOptions& options) {
  const StagedFolder folder(submission.files);
  // A compiler's limit on memory also counts what it only reserves.
  Job job{.profile = Profile::compiler,
          .confinement = options.confinement,
          .limits = options.limits,
          .command = {sdk.jdk.program("java"), fmt::format("-Xmx{}m", options.limits.memory_mib / 2), "-Xms64m",
                      "-XX:TieredStopAtLevel=1", "-cp", sdk.classes->path(), "arena.build.Build", sdk.classes->path()},
          .folder = folder.path(),
          .readable = sdk.folders()};
  for (const std::string& library : java_libraries(submission)) job.command.push_back("./" + library);
  add_jvm_options(job);

  Warden warden;
  Pipe result;
  warden.start(job, {.output = result.write_end.get()});
  result.write_end.reset();
  std::string zip = read_to_end(result.read_end);
  const Ending ending = warden.wait();
  folder.require_intact();
  sdk.classes->require_intact();
  if (ending.succeeded()) return {{Build::Kind::program, std::move(zip)}};

  // The builder tells of a mistake in its result, so this is none that it could name.
  std::optional<Doubt> doubt = doubt_about(ending, job.limits);
  if (!doubt && !ending.broke_limit()) {
    doubt = open_doubt("the Java compiler failed, and not for a mistake that it could name", ending, job.limits);
  }
  if (ending.cause == EndCause::signalled && ending.code == SIGKILL) {
    doubt = {"the Java compiler was killed from outside, as when the machine runs out of memory", true};
  }
  return {{Build::Kind::error, build_failure(ending, job.limits)}, std::move(doubt)};
}

std::string with_java_advice(const std::string& diagnostics, const Submission& submission, const Jdk& jdk) {
  std::string text = build_failure({.cause = EndCause::exited, .code = 1, .log = diagnostics}, {});
  const auto mentions = [&](const char* words) { return diagnostics.find(words) != std::string::npos; };
  if (submission.files.size() == 1 && mentions("symbol:   class ")) {
    text += "\nIs an import missing? A single file is compiled alone: give several as a folder or an archive.";
  }
  if (mentions(" does not exist")) text += "\nNo library is fetched: a jar that it needs goes in a folder called lib.";
  return text + fmt::format("\nThe compiler is that of Java {}.", jdk.release());
}

JavaBuild unpacked(const Build& build, const Submission& submission, const Jdk& jdk) {
  if (build.kind == Build::Kind::error) return {.error = build.content};
  constexpr std::string_view classes = "classes/";
  std::vector<ArchivedFile> files;
  try {
    files = read_archive("its classes", build.content, result_limits);
  } catch (const InputError& error) {
    return {.error = error.what()};
  }
  JavaBuild result;
  for (ArchivedFile& file : files) {
    if (file.path.starts_with(classes)) {
      result.classes.push_back({file.path.substr(classes.size()), std::move(file.content)});
    } else if (file.path == "start") {
      for (const std::string_view word : split(file.content, "\n")) result.start.emplace_back(word);
    } else if (file.path == "warnings") {
      result.warnings = printable(file.content);
    } else if (file.path == "diagnostics") {
      result.error = with_java_advice(file.content, submission, jdk);
    } else {
      result.error = excerpt(file.content, 1000);
    }
  }
  return result;
}

void require_working_builder(const JavaSdk& sdk, const BuildOptions& options) {
  const Submission control{{{"Main.java", "class Main { public static void main(String[] words) { } }\n"}}};
  const Attempt attempt = run_builder(control, sdk, options);
  if (const std::optional<std::string> error = unpacked(attempt.build, control, sdk.jdk).error) {
    throw std::runtime_error("the Java compiler fails on a program that is known to be good: " + *error);
  }
}

/// An unconfined compiler may have read anything, so what it built is never used for a confined run.
std::string java_cache_key(const Submission& submission, const JavaSdk& sdk, const BuildOptions& options) {
  // Diagnostics and stack traces hold the sources' names.
  const std::string names = join(submission.paths_ending({".java"}), "\n");
  const std::string terms =
      fmt::format("{} {} {}", options.confinement.enabled, options.limits.cpu_seconds, options.limits.memory_mib);
  return to_hex(hash_of({sdk.fingerprint, terms, names, submission.fingerprint()}));
}

}  // namespace

JavaBuild build_java(const Submission& submission, const JavaSdk& sdk, const BuildOptions& options) {
  const BuildCache cache;
  const std::string key = java_cache_key(submission, sdk, options);
  const std::string failure_key = to_hex(hash_of({key, sdk.jdk.software()}));
  for (const std::string& name : {key, failure_key}) {
    const std::optional<Build> found = cache.find(name);
    if (!found) continue;
    JavaBuild cached = unpacked(*found, submission, sdk.jdk);
    if (!cached.error || !options.fresh) return cached;
  }
  Attempt attempt;
  settle(
      [&] {
        attempt = run_builder(submission, sdk, options);
        return attempt.doubt;
      },
      [&] { require_working_builder(sdk, options); });
  JavaBuild result = unpacked(attempt.build, submission, sdk.jdk);
  cache.keep(result.error ? failure_key : key, attempt.build);
  return result;
}

}  // namespace arena::referee
