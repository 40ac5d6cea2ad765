#include "referee/agents/java/java_sdk.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <mutex>
#include <set>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/cache.hpp"
#include "referee/agents/java/jvm_options.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/packing.hpp"
#include "referee/sandbox/client/blame.hpp"
#include "referee/sandbox/client/explain.hpp"

namespace arena::referee {
namespace {

/// The first + of two strings would otherwise link method handles, which takes as long as starting Java.
constexpr std::string_view sdk_flags =
    "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx256m -J-XX:CompressedClassSpaceSize=64m "
    "-g -nowarn -proc:none -encoding UTF-8 -XDstringConcat=inline -XDignore.symbol.file";
constexpr Limits sdk_limits = {.cpu_seconds = 120, .wall_seconds = 240, .memory_mib = 1024};

[[noreturn]] void refuse_jdk(const Jdk& jdk, std::string_view doing, const Ending& ending) {
  const bool may_be_closed = ::geteuid() == 0 && ending.cause == EndCause::not_started;
  throw std::runtime_error(fmt::format("the JDK in {} cannot {}{}: {}", jdk.home.string(), doing,
                                       may_be_closed ? " (under root, it must lie where other users can read it)" : "",
                                       explain(ending, sdk_limits, 0).detail));
}

/// Returns a tar. The sources are Arena's own, so the compiler need not be confined.
std::string compiled_sdk(const Jdk& jdk, const Submission& sources) {
  const StagedFolder folder(sources.files);
  const StagedFolder output;
  Job job{.confinement = {.enabled = false},
          .limits = sdk_limits,
          .command = {jdk.program("javac"), "-d", output.path()},
          .folder = folder.path()};
  for (const std::string_view flag : split(sdk_flags)) job.command.emplace_back(flag);
  for (const std::string& source : sources.paths_ending({".java"})) job.command.push_back(source);
  if (const Ending ending = run_settled(job); !ending.succeeded()) refuse_jdk(jdk, "compile Arena's SDK", ending);
  return write_archive(read_submission_as_laid_out(output.path()).files, Packing::tar);
}

ArchivedFiles sdk_classes(const Jdk& jdk, const Submission& sources, const std::string& key) {
  const BuildCache cache;
  std::optional<Build> build = cache.find(key);
  if (!build) {
    build = {Build::Kind::program, compiled_sdk(jdk, sources)};
    cache.keep(key, *build);
  }
  return read_archive("the Java SDK", build->content, {});
}

void require_working_host(const JavaSdk& sdk, const Confinement& confinement) {
  Job job{.confinement = confinement,
          .command = sdk.host_command(),
          .folder = sdk.classes->path(),
          .readable = sdk.folders()};
  job.command.emplace_back("arena.host.Program");
  add_jvm_options(job);
  if (const Ending ending = run_settled(job); !ending.succeeded()) refuse_jdk(sdk.jdk, "run an agent", ending);
}

}  // namespace

JavaSdk JavaSdk::required(const Confinement& confinement) {
  static std::mutex mutex;
  // Agents share a folder for as long as any of them lives.
  static std::map<std::string, std::weak_ptr<const StagedFolder>> staged;
  static std::set<std::pair<std::string, bool>> proven;

  JavaSdk sdk{.jdk = Jdk::required()};
  Submission sources;
  try {
    sources = read_submission(JavaSdk::sources().parent_path());
  } catch (const InputError& error) {
    throw std::runtime_error(std::string("Arena's Java SDK is missing: ") + error.what());
  }
  sdk.fingerprint = to_hex(hash_of({sdk_flags, sdk.jdk.fingerprint(), sources.fingerprint()}));

  const std::scoped_lock lock(mutex);
  sdk.classes = staged[sdk.fingerprint].lock();
  try {
    if (sdk.classes) sdk.classes->require_intact();
  } catch (const std::runtime_error&) {
    sdk.classes.reset();
  }
  if (!sdk.classes) {
    sdk.classes = std::make_shared<const StagedFolder>(sdk_classes(sdk.jdk, sources, sdk.fingerprint));
    staged[sdk.fingerprint] = sdk.classes;
  }
  if (const std::pair proof(sdk.fingerprint, confinement.enabled); !proven.contains(proof)) {
    require_working_host(sdk, confinement);
    proven.insert(proof);
  }
  return sdk;
}

fs::path JavaSdk::sources() { return Installation::current().data() / "java/src"; }

std::vector<fs::path> JavaSdk::folders() const {
  std::vector<fs::path> needed = jdk.folders();
  needed.push_back(classes->path());
  return needed;
}

std::vector<std::string> JavaSdk::host_command() const {
  // The JVM itself loads what is on the boot class path, which is quicker, and no class of an agent's can shadow it.
  std::vector<std::string> command = {jdk.program("java"), "-Xbootclasspath/a:" + classes->path().string()};
  if (jdk.release() >= 17) {
    // Compiled while Java starts, the iterators of Set.of would keep the order that the host then tries to fix.
    command.insert(command.end(),
                   {"-XX:CompileCommand=quiet",
                    "-XX:CompileCommand=CompileThresholdScaling,java/util/ImmutableCollections*.*,10.0"});
  }
  if (jdk.release() >= 23) command.emplace_back("--sun-misc-unsafe-memory-access=allow");
  return command;
}

}  // namespace arena::referee
