#include "referee/apps/grading/bundle/portable_arena.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/sandbox/client/spawn.hpp"

namespace arena::referee::grading {
namespace {

/// What must come from one system together. Programs built on an older one ask for some that are now empty.
constexpr std::string_view core_libraries =
    "libc.so.6 libm.so.6 libmvec.so.1 libresolv.so.2 libdl.so.2 libpthread.so.0 librt.so.1 libutil.so.1 libanl.so.1";

/// The C library loads these to read files in other encodings than UTF-8.
constexpr std::string_view converters = "CP1252.so UTF-16.so";
constexpr std::string_view converter_list =
    "module CP1252// INTERNAL CP1252 1\nmodule UTF-16LE// INTERNAL UTF-16 1\nmodule UTF-16BE// INTERNAL UTF-16 1\n";

/// What a tool printed.
std::string run_tool(std::vector<std::string> command) {
  constexpr int not_found = 127 << 8;
  const std::string tool = command.front();
  const TemporaryFolder folder;
  const fs::path log = folder.path() / "log";
  const Descriptor output(::open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  std::string path = fmt::format("PATH={}:/usr/bin", environment_variable("PATH", "/bin"));
  if (const fs::path own = Installation::current().environment(); !own.empty()) path += ":" + (own / "bin").string();
  command.insert(command.begin(), {"/usr/bin/env", path});
  const int status = reap(spawn_helper(command, {}, -1, output.get()));
  if (status == not_found)
    throw InputError(fmt::format("making a bundle needs the program {0}: apt install {0}", tool));
  if (status != 0) throw std::runtime_error(fmt::format("{} failed: {}", tool, trim(read_file(log))));
  return read_file(log);
}

struct Dependencies {
  fs::path loader;
  /// By the name that programs ask for.
  std::map<std::string, fs::path> libraries;
};

void add_dependencies(const fs::path& binary, Dependencies& dependencies) {
  const std::string listing = run_tool({"ldd", binary});
  for (const std::string_view line : split(listing, "\n")) {
    const std::size_t slash = line.find('/');
    if (slash == std::string_view::npos) continue;
    const fs::path path = line.substr(slash, line.rfind(" (") - slash);
    if (path.filename().string().starts_with("ld-")) {
      dependencies.loader = path;
    } else {
      dependencies.libraries[path.filename()] = path;
    }
  }
}

/// An RPATH, unlike a RUNPATH, also serves the libraries' own needs and those of the plugins that the program loads.
std::string rebound(const std::string& program, const fs::path& root) {
  const TemporaryFolder folder;
  const fs::path copy = folder.path() / "program";
  write_file(copy, program);
  run_tool({"patchelf", "--set-interpreter", root / "lib/runtime/loader", copy});
  run_tool({"patchelf", "--force-rpath", "--set-rpath",
            fmt::format("{0}/lib/runtime/core:{0}/lib/runtime/other", root.string()), copy});
  return read_file(copy);
}

void add_runtime(ArchivedFiles& files, Dependencies dependencies) {
  const fs::path system = dependencies.libraries.at("libc.so.6").parent_path();
  for (const std::string_view name : split(core_libraries)) {
    const auto used = dependencies.libraries.extract(std::string(name));
    const fs::path library = used ? used.mapped() : system / name;
    if (fs::exists(library)) add_files(files, library, fs::path("lib/runtime/core") / name);
  }
  for (const auto& [name, library] : dependencies.libraries) add_files(files, library, "lib/runtime/other/" + name);
  for (const std::string_view name : split(converters)) {
    if (fs::exists(system / "gconv" / name))
      add_files(files, system / "gconv" / name, fs::path("lib/runtime/core/gconv") / name);
  }
  files.push_back({"lib/runtime/core/gconv/gconv-modules", std::string(converter_list)});
  add_files(files, dependencies.loader, "lib/runtime/loader");
  files.push_back({"lib/runtime/system-loader", dependencies.loader.string() + "\n"});
}

}  // namespace

ArchivedFiles portable_arena(const fs::path& root) {
  const Installation here = Installation::current();
  ArchivedFiles files;
  for (const fs::path& part : {here.program(), here.helpers(), here.sdk_include() / "arena", here.data() / "python",
                               here.data() / "java", here.data() / "adapters", here.data() / "templates"}) {
    add_files(files, part, part.lexically_relative(here.root));
  }
  if (fs::exists(here.carried_libraries())) {
    add_files(files, here.carried_libraries(), here.carried_libraries().lexically_relative(here.root));
    constexpr std::string_view licences = "share/doc/arena/licences";
    if (fs::exists(here.root / licences)) add_files(files, here.root / licences, licences);
    return files;
  }
  Dependencies dependencies;
  for (ArchivedFile& file : files) {
    const bool is_bundled_agent = (here.root / file.path).string().starts_with(here.bundled_agents().string());
    if (!file.content.starts_with("\177ELF") || is_bundled_agent) continue;
    add_dependencies(here.root / file.path, dependencies);
    if (!file.path.ends_with(".so")) file.content = rebound(file.content, root);
  }
  add_runtime(files, std::move(dependencies));
  add_files(files, here.data() / "hosted/python3", "bin/python3");
  files.back().executable = true;
  return files;
}

}  // namespace arena::referee::grading
