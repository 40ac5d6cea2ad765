#include "referee/agents/java/jdk.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/base/system/archive.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

constexpr int oldest_release = 11;

/// Not every JDK has the file `release`, but each since Java 9 has this jar.
std::string version_of_jdk(const fs::path& home) {
  constexpr std::string_view key = "Implementation-Version:";
  const fs::path jar = home / "lib/jrt-fs.jar";
  if (std::error_code unreadable; !fs::exists(jar, unreadable)) return "";
  try {
    for (const ArchivedFile& file : read_archive(jar, read_file(jar), {})) {
      if (file.path != "META-INF/MANIFEST.MF") continue;
      for (const std::string_view line : split(file.content, "\r\n")) {
        if (line.starts_with(key)) return printable_line(trim(line.substr(key.size())));
      }
    }
  } catch (const InputError& error) {
    throw std::runtime_error(std::string("a JDK cannot be read: ") + error.what());
  }
  return "";
}

std::optional<Jdk> jdk_at(const fs::path& home) {
  std::error_code missing;
  Jdk jdk{.home = fs::canonical(home, missing)};
  if (missing || !home.is_absolute()) return std::nullopt;
  const bool has_tools =
      ::access(jdk.program("java").c_str(), X_OK) == 0 && ::access(jdk.program("javac").c_str(), X_OK) == 0;
  if (has_tools) jdk.version = version_of_jdk(jdk.home);
  return jdk.release() >= oldest_release ? std::optional(jdk) : std::nullopt;
}

std::optional<Jdk> newest_jdk_in(const fs::path& folder) {
  std::optional<Jdk> newest;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
    const std::optional<Jdk> jdk = jdk_at(entry.path());
    if (jdk && (!newest || std::pair(jdk->release(), jdk->home) > std::pair(newest->release(), newest->home))) {
      newest = jdk;
    }
  }
  return newest;
}

}  // namespace

std::optional<Jdk> Jdk::of_this_machine() {
  std::vector<fs::path> homes = {environment_variable("JAVA_HOME")};
  const std::string folders = environment_variable("PATH");
  for (const std::string_view folder : split(folders, ":")) {
    std::error_code missing;
    const fs::path compiler = fs::canonical(fs::path(folder) / "javac", missing);
    if (!missing && folder.starts_with('/')) homes.push_back(compiler.parent_path().parent_path());
  }
  homes.push_back(fs::path(environment_variable("CONDA_PREFIX")) / "lib/jvm");
  homes.push_back(Installation::current().environment() / "lib/jvm");
  for (const fs::path& home : homes) {
    if (std::optional<Jdk> jdk = jdk_at(home)) return jdk;
  }
  return newest_jdk_in("/usr/lib/jvm");
}

Jdk Jdk::required() {
  if (std::optional<Jdk> found = of_this_machine()) return *found;
  throw std::runtime_error(
      fmt::format("Java agents need a JDK {} or newer, and none was found; install one (on Debian or Ubuntu: apt "
                  "install default-jdk-headless), or name one in JAVA_HOME",
                  oldest_release));
}

int Jdk::release() const {
  return static_cast<int>(parse_integer(version.substr(0, version.find_first_not_of("0123456789"))).value_or(0));
}

std::vector<fs::path> Jdk::folders() const {
  std::vector<fs::path> needed = {home / "bin", home / "conf", home / "lib", home / "release"};
  // Conda's lies in PREFIX/lib/jvm, and uses the libraries of PREFIX/lib.
  std::error_code unreadable;
  if (fs::exists(home.parent_path().parent_path() / "conda-meta", unreadable)) needed.push_back(home.parent_path());
  return needed;
}

std::string Jdk::fingerprint() const {
  const fs::path modules = home / "lib/modules";
  std::error_code missing;
  return to_hex(hash_of({home.native(), version, std::to_string(fs::file_size(modules, missing)),
                         std::to_string(fs::last_write_time(modules, missing).time_since_epoch().count())}));
}

std::string Jdk::software() const { return software_fingerprint({home / "lib", home / "lib/server"}); }

}  // namespace arena::referee
