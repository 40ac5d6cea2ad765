#include "referee/agents/build/compile.hpp"

#include <arena/abi.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/cache.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {
namespace {

using Words = std::vector<std::string>;

// No warnings, which would push the first error out of the log. Without fused multiply-add, an agent plays alike on
// every processor.
constexpr std::string_view compile_flags = "-c -fPIC -pthread -pipe -w -fmax-errors=5 -ffp-contract=off";
constexpr std::string_view speed_flags = "-O2 -fno-semantic-interposition";
/// Raise it when the same sources and flags would now give another result.
constexpr std::string_view recipe_version = "3";
constexpr std::size_t most_sources = 100;

void append(Words& words, std::string_view flags) {
  for (const std::string_view flag : split(flags)) words.emplace_back(flag);
}

/// So that no tool takes a student's name for an option, or for a file of options.
std::string as_argument(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

struct Object {
  fs::path file;
  bool has_plugin = false;
  bool has_main = false;

  /// Takes a line of `readelf --syms`.
  void note_symbol(std::string_view line) {
    if (line.find(" LOCAL ") != std::string_view::npos || line.find(" UND ") != std::string_view::npos) return;
    has_plugin |= line.ends_with(" " ARENA_PLUGIN_SYMBOL);
    has_main |= line.ends_with(" main");
  }
};

class Builder {
 public:
  Builder(const Submission& submission, const BuildOptions& options, const Toolchain& tools)
      : submission_(with_code_decoded(submission)),
        options_(options),
        tools_(tools),
        sources_(submission_.files),
        sdk_(tools.sdk.files) {}

  Build build() {
    const Words sources = translation_units(submission_);
    if (sources.size() > most_sources) {
      return {Build::Kind::error,
              fmt::format("it has {} source files, and the limit is {}", sources.size(), most_sources)};
    }
    std::vector<Object> objects;
    double cpu_seconds = 0;
    for (const std::string& source : sources) {
      Object object{scratch_.path() / fmt::format("{}.o", objects.size() + 1)};
      if (!compile(source, object.file)) return failure();
      // Many sources get twice the time of one, and no more.
      cpu_seconds += last_.cpu_seconds;
      if (cpu_seconds > 2 * options_.limits.cpu_seconds) last_.cause = EndCause::cpu_limit;
      if (!last_.succeeded() || !read_symbols(object)) return failure();
      objects.push_back(std::move(object));
    }
    return link(objects);
  }

  const std::optional<Doubt>& doubt() const { return doubt_; }

 private:
  Build failure() const { return {Build::Kind::error, build_failure(last_, options_.limits)}; }

  bool run(Words command) {
    start(std::move(command), {});
    return finish();
  }

  void start(Words command, const JobStreams& streams) {
    Job job{.profile = Profile::compiler,
            .confinement = options_.confinement,
            .limits = options_.limits,
            .command = std::move(command),
            .alias = tools_.compiler.parent_path() / driver_,
            .environment = {"LC_ALL=C", "SOURCE_DATE_EPOCH=0",
                            "PATH=" + tools_.compiler.parent_path().string() + ":/usr/bin:/bin"},
            .folder = sources_.path(),
            .readable = tools_.folders(),
            .scratch = scratch_.path(),
            .scratch_mib = 256};
    job.readable.push_back(sdk_.path());
    warden_.start(job, streams);
  }

  /// Throws if the failure is not the submission's.
  bool finish() {
    last_ = warden_.wait();
    if (last_.cause == EndCause::not_started) {
      throw std::system_error(last_.code, std::generic_category(), "cannot run the compiler in the sandbox");
    }
    doubt_ = last_.succeeded() ? std::nullopt : doubt_about_build(last_, options_.limits, driver_);
    if (!last_.succeeded()) sources_.require_intact();
    for (std::size_t at = 0; (at = last_.log.find(driver_, at)) != std::string::npos;)
      last_.log.replace(at, driver_.size(), "g++");
    return last_.succeeded();
  }

  bool compile(const std::string& source, const fs::path& object) {
    if (source.ends_with(".c")) return compile_as(source, object, "-x c -std=gnu17");
    // The standard headers take much longer under C++20, so that is only for sources that need it.
    if (compile_as(source, object, "-x c++ -std=gnu++17")) return true;
    if ((doubt_ && doubt_->certain) || hit_build_limit(last_)) return false;
    const std::optional<Doubt> first_doubt = doubt_;
    if (compile_as(source, object, "-x c++ -std=gnu++20")) return true;
    if (!doubt_) doubt_ = first_doubt;
    return false;
  }

  bool compile_as(const std::string& source, const fs::path& object, std::string_view language) {
    Words command = {tools_.compiler, "-I" + sdk_.path().string()};
    for (const std::string_view flags : {compile_flags, options_.sanitize ? sanitizer_flags : speed_flags, language}) {
      append(command, flags);
    }
    for (const std::string& folder : header_folders(submission_)) command.insert(command.end(), {"-idirafter", folder});
    command.insert(command.end(), {as_argument(source), "-o", object});
    return run(std::move(command));
  }

  /// The list comes through a pipe: on a full disk, a file would be cut short without a word.
  bool read_symbols(Object& object) {
    constexpr std::size_t longest_line = 200;
    Pipe list;
    start({tools_.symbol_lister, "--syms", "--wide", object.file}, {.output = list.write_end.get()});
    list.write_end.reset();
    std::string line;
    std::array<char, 1 << 14> block;
    for (ssize_t count = 0; (count = ::read(list.read_end.get(), block.data(), block.size())) != 0;) {
      if (count < 0 && errno != EINTR) throw_system_error("cannot read a list of symbols");
      for (const char letter : std::string_view(block.data(), std::max<ssize_t>(count, 0))) {
        if (letter == '\n') {
          object.note_symbol(std::exchange(line, ""));
        } else if (line.size() < longest_line) {
          line += letter;
        }
      }
    }
    return finish();
  }

  Build link(std::vector<Object>& objects) {
    const bool is_plugin = std::ranges::any_of(objects, &Object::has_plugin);
    const auto mains = std::ranges::count_if(objects, &Object::has_main);
    if (!is_plugin && mains == 0) {
      return {Build::Kind::error, "it compiles, but defines no agent: end the source with ARENA_AGENT(YourAgent)"};
    }
    // Beside a plugin, these are its author's test programs.
    if (is_plugin && mains > 1)
      std::erase_if(objects, [](const Object& each) { return each.has_main && !each.has_plugin; });

    const fs::path output = scratch_.path() / "agent";
    Words command = {tools_.compiler, "-pthread", "-o", output};
    if (is_plugin) append(command, "-shared -Wl,-Bsymbolic,-z,defs");
    if (options_.sanitize) append(command, sanitizer_flags);
    if (options_.sanitize && is_plugin) {
      command.insert(command.end(), {"-fPIC", std::string(exception_tracer_flag),
                                     sdk_.add({"arena/exception_tracer.cpp", exception_tracer_source()})});
    }
    for (const Object& object : objects) command.push_back(object.file);
    if (!run(std::move(command))) return failure();
    return {is_plugin ? Build::Kind::plugin : Build::Kind::program, read_file(output)};
  }

  Submission submission_;
  const BuildOptions& options_;
  const Toolchain& tools_;
  StagedFolder sources_;
  StagedFolder sdk_;
  StagedFolder scratch_;
  Warden warden_;
  /// The compiler signs its own complaints with this name.
  std::string driver_ = "g++-" + to_hex(hash_of({scratch_.path().native()})).substr(0, 16);
  Ending last_;
  std::optional<Doubt> doubt_;
};

/// An unconfined compiler may have read anything, so what it built is never used for a confined run.
std::string cache_key(const Submission& submission, const BuildOptions& options, const Toolchain& tools) {
  // Diagnostics and assertions hold the sources' names.
  const std::string names = join(compiled_sources(submission), "\n");
  const std::string terms =
      fmt::format("{} {} {}", options.confinement.enabled, options.limits.cpu_seconds, options.limits.memory_mib);
  return to_hex(hash_of({recipe_version, compile_flags, options.sanitize ? sanitizer_flags : speed_flags, terms, names,
                         tools.fingerprint, submission.fingerprint()}));
}

void require_working_compiler(const BuildOptions& options, const Toolchain& tools) {
  const Submission control{
      {{"control.cpp", "#include <arena/plugin.hpp>\n#include <iostream>\nint main() { std::cout << 1; }\n"}}};
  Builder builder(control, options, tools);
  const Build build = builder.build();
  if (build.kind != Build::Kind::error) return;
  const std::optional<Doubt>& doubt = builder.doubt();
  throw std::runtime_error(doubt && doubt->certain
                               ? doubt->reason
                               : "the compiler fails on a program that is known to be good: " + build.content);
}

/// A broken installation, too, makes the compiler object to a source.
void require_working_compiler_once(const BuildOptions& options, const Toolchain& tools, const std::string& software) {
  static std::mutex mutex;
  static std::string proven;
  const std::scoped_lock lock(mutex);
  if (proven == software) return;
  settle([&] {
    require_working_compiler(options, tools);
    return std::nullopt;
  });
  proven = software;
}

}  // namespace

Build build_submission(const Submission& submission, const BuildOptions& options) {
  const Toolchain& tools = Toolchain::required();
  const BuildCache cache;
  const std::string key = cache_key(submission, options, tools);
  if (std::optional<Build> found = cache.find(key)) return std::move(*found);

  const std::string software = tools.software();
  const std::string failure_key = to_hex(hash_of({key, software}));
  if (std::optional<Build> found = options.fresh ? std::nullopt : cache.find(failure_key)) return std::move(*found);

  Build build;
  const auto attempt = [&] {
    Builder builder(submission, options, tools);
    build = builder.build();
    return builder.doubt();
  };
  settle(attempt, [&] { require_working_compiler(options, tools); });
  const bool failed = build.kind == Build::Kind::error;
  if (failed) require_working_compiler_once(options, tools, software);
  cache.keep(failed ? failure_key : key, build);
  return build;
}

}  // namespace arena::referee
