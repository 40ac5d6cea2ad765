#include "referee/agents/build/compile.hpp"

#include <arena/game_abi.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/cache.hpp"
#include "referee/agents/build/compiler.hpp"
#include "referee/agents/build/diagnostics.hpp"
#include "referee/agents/build/opening_headers.hpp"
#include "referee/agents/build/precompiled.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {
namespace {

using Words = std::vector<std::string>;

// Without fused multiply-add, and with one kind of char, an agent plays alike on every processor.
constexpr std::string_view compile_flags = "-c -fPIC -pthread -pipe -fmax-errors=5 -ffp-contract=off -fsigned-char";
/// Line tables tell where an agent was at a time limit. In DWARF 5, addr2line may take a header for the source.
constexpr std::string_view speed_flags = "-O2 -g1 -gdwarf-4 -fno-semantic-interposition";
constexpr std::string_view debug_flags = "-O0 -g";
/// Without those that a sound program often gets.
constexpr std::string_view warning_flags =
    "-Wall -Wextra -Wno-sign-compare -Wno-unused-parameter -Wno-unused-function -Wno-unused-result -Wno-comment "
    "-Wno-missing-field-initializers -Wno-unknown-pragmas -Wno-reorder -Wno-deprecated-copy -Wno-ignored-qualifiers "
    "-fno-diagnostics-show-caret";
/// Raise it when the same sources and flags would now give another result.
constexpr std::string_view recipe_version = "4";
constexpr std::size_t most_sources = 100;

std::string flags_for(const BuildOptions& options) {
  if (options.sanitize) return fmt::format("{} {}", compile_flags, sanitizer_flags);
  return fmt::format("{} {}", compile_flags, options.debug_folder ? debug_flags : speed_flags);
}

void append(Words& words, std::string_view flags) {
  for (const std::string_view flag : split(flags)) words.emplace_back(flag);
}

/// So that no tool takes a student's name for an option, or for a file of options.
std::string as_argument(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

struct Object {
  std::string source;
  fs::path file;
  bool has_plugin = false;
  bool has_main = false;
  bool lacks_messenger = false;
  /// The precompiled header, for as long as it is needed.
  std::shared_ptr<const StagedFolder> header;

  /// Takes a line of `readelf --syms`.
  void note_symbol(std::string_view line, bool of_game) {
    lacks_messenger |= line.find(" UND _ZN5arena3sdk9Messenger") != std::string_view::npos;
    if (line.find(" LOCAL ") != std::string_view::npos || line.find(" UND ") != std::string_view::npos) return;
    has_plugin |= line.ends_with(of_game ? " " ARENA_GAME_SYMBOL : " " ARENA_PLUGIN_SYMBOL);
    has_main |= line.ends_with(" main");
  }
};

Words sources_that(const std::vector<Object>& objects, bool Object::* have) {
  Words sources;
  for (const Object& object : objects) {
    if (object.*have) sources.push_back(object.source);
  }
  return sources;
}

class Builder {
 public:
  Builder(const Submission& submission, const BuildOptions& options, const Toolchain& tools)
      : submission_(with_code_decoded(submission)),
        options_(options),
        tools_(tools),
        compiler_(submission_.files, options, tools) {}

  Build build() {
    const Words sources = translation_units(submission_);
    if (sources.size() > most_sources) {
      return {Build::Kind::error,
              fmt::format("it has {} source files, and the limit is {}", sources.size(), most_sources)};
    }
    std::vector<Object> objects;
    double cpu_seconds = 0;
    for (const std::string& source : sources) {
      Object object{source, compiler_.scratch() / fmt::format("{}.o", objects.size() + 1)};
      if (!compile(object)) return failure();
      // Many sources get twice the time of one, and no more.
      cpu_seconds += compiler_.ending().cpu_seconds;
      if (cpu_seconds > 2 * options_.limits.cpu_seconds) {
        return {Build::Kind::error, build_failure({.cause = EndCause::cpu_limit}, options_.limits)};
      }
      if (!read_symbols(object)) return failure();
      if (!object.lacks_messenger) object.header = nullptr;
      objects.push_back(std::move(object));
    }
    return link(objects);
  }

  std::optional<Doubt> doubt() const { return compiler_.doubt() ? compiler_.doubt() : earlier_doubt_; }
  const std::string& warnings() const { return warnings_; }

 private:
  Build failure() const { return {Build::Kind::error, build_failure(compiler_.ending(), options_.limits)}; }

  bool is_hopeless() const {
    return (compiler_.doubt() && compiler_.doubt()->certain) || hit_build_limit(compiler_.ending());
  }

  bool compile(Object& object) {
    if (object.source.ends_with(".c")) return compile_as(object, "-x c -std=gnu17");
    // The standard headers take much longer under C++20, so that is only for sources that need it.
    const Opening opening = options_.debug_folder ? Opening() : opening_of(submission_, object.source);
    object.header = precompiled_header(opening.headers, flags_for(options_) + " -std=gnu++17", options_, tools_);
    if (compile_as(object, "-x c++ -std=gnu++17", words_to_include(object.header.get(), opening.macros))) return true;
    if (is_hopeless()) return false;
    const std::optional<Doubt> first_doubt = compiler_.doubt();
    if (compile_as(object, "-x c++ -std=gnu++2a")) return true;
    earlier_doubt_ = first_doubt;
    return false;
  }

  /// The compiler refuses a precompiled header that mentions a macro which is defined now, and was not when it was
  /// made.
  Words words_to_include(const StagedFolder* header, const std::set<std::string>& macros) const {
    if (header == nullptr) return {};
    Words words = {"-include", header->path() / precompiled_header_name};
    std::string undoing;
    for (const std::string& name : macros) {
      words.insert(words.end(), {"-U" + name, "-D" + name + "=changed"});
      undoing += "#undef " + name + "\n";
    }
    if (!macros.empty()) words.insert(words.end(), {"-include", compiler_.sdk().add({"arena/undefine.h", undoing})});
    return words;
  }

  /// Only a plain run may fail a source: warnings would push its first error out of the log, and can become errors.
  bool compile_as(const Object& object, std::string_view language, const Words& header = {}) {
    if (header.empty() && !options_.on_warnings) return run_compiler(object, language, "-w");
    const bool compiled = run_compiler(object, language, options_.on_warnings ? warning_flags : "-w", header);
    const std::string log = compiler_.ending().log;
    if (!compiled && (ran_out_of_time(compiler_.ending()) || !run_compiler(object, language, "-w"))) {
      return false;
    }
    warnings_ += log;
    return true;
  }

  bool run_compiler(const Object& object, std::string_view language, std::string_view warnings,
                    const Words& header = {}) {
    Words command = compiler_.command(fmt::format("{} {} {}", flags_for(options_), language, warnings));
    for (const std::string& folder : header_folders(submission_)) command.insert(command.end(), {"-idirafter", folder});
    command.insert(command.end(), {as_argument(object.source), "-o", object.file});
    if (header.empty()) return compiler_.run(std::move(command));
    command.insert(command.end(), header.begin(), header.end());
    return compiler_.run(std::move(command), {object.header->path()});
  }

  /// The list comes through a pipe: on a full disk, a file would be cut short without a word.
  bool read_symbols(Object& object) {
    constexpr std::size_t longest_line = 200;
    Pipe list;
    compiler_.start({tools_.symbol_lister, "--syms", "--wide", object.file}, {.output = list.write_end.get()});
    list.write_end.reset();
    std::string line;
    std::array<char, 1 << 14> block;
    for (ssize_t count = 0; (count = ::read(list.read_end.get(), block.data(), block.size())) != 0;) {
      if (count < 0 && errno != EINTR) throw_system_error("cannot read a list of symbols");
      for (const char letter : std::string_view(block.data(), std::max<ssize_t>(count, 0))) {
        if (letter == '\n') {
          object.note_symbol(std::exchange(line, ""), options_.game);
        } else if (line.size() < longest_line) {
          line += letter;
        }
      }
    }
    return compiler_.finish();
  }

  /// Gold takes a third of the usual linker's time, but it is not for gold to fail a submission.
  bool links_quickly(Words command, const std::vector<fs::path>& readable) {
    if (!tools_.has_gold || options_.sanitize) return false;
    // To map its output it would reserve space, which the sandbox denies.
    append(command, "-fuse-ld=gold -Wl,--no-mmap-output-file");
    return compiler_.run(std::move(command), readable);
  }

  Build link(std::vector<Object>& objects) {
    const Words plugins = sources_that(objects, &Object::has_plugin);
    const Words mains = sources_that(objects, &Object::has_main);
    const bool is_plugin = !plugins.empty();
    if (options_.game && !is_plugin) {
      return {Build::Kind::error, "it compiles, but defines no game: end the source with ARENA_GAME(YourGame)"};
    }
    if (plugins.size() > 1) return {Build::Kind::error, defined_twice("an ARENA_AGENT", plugins)};
    if (!is_plugin && mains.size() > 1) return {Build::Kind::error, defined_twice("a main function", mains)};
    if (!is_plugin && mains.empty()) {
      return {Build::Kind::error, "it compiles, but defines no agent: end the source with ARENA_AGENT(YourAgent)"};
    }
    // Beside a plugin, these are its author's test programs.
    if (is_plugin && mains.size() > 1)
      std::erase_if(objects, [](const Object& each) { return each.has_main && !each.has_plugin; });

    const fs::path output = compiler_.scratch() / "agent";
    Words command = {tools_.compiler, "-pthread", "-o", output};
    if (is_plugin) append(command, "-shared -Wl,-Bsymbolic,-z,defs");
    if (options_.sanitize) append(command, sanitizer_flags);
    if (options_.sanitize && is_plugin) {
      command.insert(command.end(), {"-fPIC", std::string(exception_tracer_flag),
                                     compiler_.sdk().add({"arena/exception_tracer.cpp", exception_tracer_source()})});
    }
    for (const Object& object : objects) command.push_back(object.file);
    std::vector<fs::path> readable;
    for (const Object& object : objects) {
      if (!object.header) continue;
      // Its loss would be taken for the source's mistake.
      object.header->require_intact();
      readable.push_back(object.header->path());
      command.push_back(object.header->path() / messenger_object_name);
    }
    if (!links_quickly(command, readable) && !compiler_.run(command, readable)) {
      Build failed = failure();
      failed.content += link_advice(compiler_.ending(), translation_units(submission_));
      return failed;
    }
    return {is_plugin ? Build::Kind::plugin : Build::Kind::program, read_file(output)};
  }

  Submission submission_;
  const BuildOptions& options_;
  const Toolchain& tools_;
  Compiler compiler_;
  /// About the first standard that a source failed under.
  std::optional<Doubt> earlier_doubt_;
  std::string warnings_;
};

/// An unconfined compiler may have read anything, so what it built is never used for a confined run.
std::string cache_key(const Submission& submission, const BuildOptions& options, const Toolchain& tools) {
  // Diagnostics and assertions hold the sources' names.
  const std::string names = join(compiled_sources(submission), "\n");
  const std::string terms = fmt::format("{} {} {} {}", options.confinement.enabled, options.limits.cpu_seconds,
                                        options.limits.memory_mib, options.debug_folder.value_or("").string());
  return to_hex(hash_of({recipe_version, options.game ? "game" : "agent", flags_for(options), terms, names,
                         tools.fingerprint, submission.fingerprint()}));
}

void require_working_compiler(const BuildOptions& options, const Toolchain& tools) {
  // Its first line keeps a precompiled header from standing in for the installed ones.
  const Submission control{
      {{"control.cpp",
        "#undef CONTROL\n#include <arena/plugin.hpp>\n#include <iostream>\nint main() { std::cout << 1; }\n"}}};
  Builder builder(control, options, tools);
  const Build build = builder.build();
  if (build.kind != Build::Kind::error) return;
  const std::optional<Doubt> doubt = builder.doubt();
  throw std::runtime_error(doubt && doubt->certain
                               ? doubt->reason
                               : "the compiler fails on a program that is known to be good: " + build.content);
}

/// A broken installation, too, makes the compiler object to a source.
void require_working_compiler_once(const BuildOptions& options, const Toolchain& tools) {
  static std::mutex mutex;
  static bool proven = false;
  const std::scoped_lock lock(mutex);
  if (proven) return;
  settle([&] {
    require_working_compiler(options, tools);
    return std::nullopt;
  });
  proven = true;
}

}  // namespace

Build build_submission(const Submission& submission, const BuildOptions& options) {
  const Toolchain& tools = Toolchain::required();
  const BuildCache cache;
  const std::string key = cache_key(submission, options, tools);
  const std::string warnings_key = to_hex(hash_of({key, warning_flags}));
  if (std::optional<Build> found = cache.find(key)) {
    if (!options.on_warnings) return std::move(*found);
    if (const std::optional<Build> warnings = cache.find(warnings_key)) {
      options.on_warnings(warnings->content);
      return std::move(*found);
    }
  }

  const std::string failure_key = to_hex(hash_of({key, tools.software}));
  if (std::optional<Build> found = options.fresh ? std::nullopt : cache.find(failure_key)) return std::move(*found);

  Build build;
  std::string warnings;
  const auto attempt = [&] {
    Builder builder(submission, options, tools);
    build = builder.build();
    warnings = builder.warnings();
    return builder.doubt();
  };
  settle(attempt, [&] { require_working_compiler(options, tools); });
  const bool failed = build.kind == Build::Kind::error;
  if (failed) require_working_compiler_once(options, tools);
  cache.keep(failed ? failure_key : key, build);
  if (!failed && options.on_warnings) {
    cache.keep(warnings_key, {Build::Kind::warnings, warnings});
    options.on_warnings(warnings);
  }
  return build;
}

}  // namespace arena::referee
