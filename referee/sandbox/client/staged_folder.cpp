#include "referee/sandbox/client/staged_folder.hpp"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>

#include "arena/core/hash.hpp"
#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

// A staged folder is ROOT/NAME, where ROOT is a `TemporaryFolder`.
constexpr std::size_t name_bytes = 8;

/// A job keeps its folders' paths in memory, where their length would shift the addresses of all else. So NAME is
/// padded to make that the same whatever TMPDIR is, within reason.
std::size_t staged_path_length() {
  constexpr std::size_t usual = 112;
  const std::size_t root = (folder_for_staging() / TemporaryFolder::name_prefix()).native().size();
  return std::max(usual, root + std::string_view("XXXXXX/").size() + 2 * name_bytes);
}

bool can_hold_jobs(const char* folder) {
  struct statvfs volume{};
  return ::access(folder, W_OK | X_OK) == 0 && ::statvfs(folder, &volume) == 0 && (volume.f_flag & ST_NOEXEC) == 0 &&
         (::geteuid() != 0 || is_open_to_others(folder));
}

/// Reading a file changes its access time, in which an agent could leave itself a note.
void freeze_access_time(const Descriptor& file) {
  int flags = 0;
  if (::ioctl(file.get(), FS_IOC_GETFLAGS, &flags) == 0) {
    const int frozen = flags | FS_NOATIME_FL;
    if (frozen == flags || ::ioctl(file.get(), FS_IOC_SETFLAGS, &frozen) == 0) return;
  }
  // Where there is no such flag: under `relatime`, the usual mount option, a time in the future never changes.
  constexpr time_t ten_years = time_t{10} * 365 * 24 * 3600;
  const std::array<timespec, 2> times = {{{.tv_sec = ::time(nullptr) + ten_years}, {.tv_nsec = UTIME_OMIT}}};
  ::futimens(file.get(), times.data());
}

void make_open_folder(const fs::path& path) {
  if (::mkdir(path.c_str(), 0755) != 0 && errno != EEXIST) throw_system_error("cannot make " + path.string());
  ::chmod(path.c_str(), 0755);
  freeze_access_time(Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)));
}

fs::path random_path(const fs::path& root) {
  std::array<char, name_bytes> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_system_error("cannot get random bytes");
  std::string path = root / to_hex({bytes.data(), bytes.size()});
  return path.append(staged_path_length() - path.size(), '_');
}

/// Holds all the staged folders of this process. Others may pass through it but not list it.
std::shared_ptr<const TemporaryFolder> shared_root() {
  static std::mutex mutex;
  static std::weak_ptr<const TemporaryFolder> current;
  const std::lock_guard lock(mutex);
  if (std::shared_ptr<const TemporaryFolder> root = current.lock()) return root;
  const auto root = std::make_shared<const TemporaryFolder>(folder_for_staging());
  fs::permissions(root->path(), fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
  current = root;
  return root;
}

}  // namespace

StagedFolder::StagedFolder(const std::vector<ArchivedFile>& files)
    : root_(shared_root()), path_(random_path(root_->path())) {
  make_open_folder(path_);
  try {
    for (const ArchivedFile& file : files) add(file);
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    throw;
  }
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path StagedFolder::add(const ArchivedFile& file) const {
  fs::path target = path_;
  for (const fs::path& part : fs::path(file.path).parent_path()) make_open_folder(target /= part);
  target = path_ / file.path;
  Descriptor written(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!written || !write_all(written.get(), file.content) ||
      ::fchmod(written.get(), file.executable ? 0755 : 0644) != 0) {
    throw_system_error("cannot write " + target.string());
  }
  freeze_access_time(written);
  if (::close(written.release()) != 0) throw_system_error("cannot write " + target.string());
  sizes_[target] = file.content.size();
  return target;
}

void StagedFolder::require_intact() const {
  for (const auto& [file, size] : sizes_) {
    if (std::error_code gone; fs::file_size(file, gone) == size) continue;
    throw std::runtime_error("its copy among the temporary files was removed or changed while it was in use");
  }
}

const fs::path& folder_for_staging() {
  static const fs::path folder = [] {
    const std::string chosen = environment_variable("TMPDIR");
    const std::string home = environment_variable("HOME");
    for (const char* candidate : {chosen.c_str(), "/tmp", "/var/tmp", "/dev/shm", home.c_str()}) {
      if (can_hold_jobs(candidate)) return fs::canonical(candidate);
    }
    throw std::runtime_error("there is no folder for temporary files from which programs may run; set TMPDIR to one");
  }();
  return folder;
}

bool is_open_to_others(const fs::path& path) {
  std::error_code missing;
  fs::path walked;
  for (const fs::path& part : fs::canonical(path, missing)) {
    const fs::file_status status = fs::status(walked /= part, missing);
    const fs::perms needed = fs::is_directory(status) ? fs::perms::others_exec : fs::perms::others_read;
    if ((status.permissions() & needed) == fs::perms::none) return false;
  }
  return !missing;
}

std::string without_staged_paths(std::string_view text) {
  if (text.find(TemporaryFolder::name_prefix()) == std::string_view::npos) return std::string(text);
  const std::string start = folder_for_staging() / TemporaryFolder::name_prefix();
  const std::size_t length = staged_path_length();
  std::string result;
  for (std::size_t at = 0; (at = text.find(start)) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(std::min(text.size(), at + length));
    if (text.starts_with('/')) {
      text.remove_prefix(1);
    } else {
      result += '.';
    }
  }
  return result.append(text);
}

}  // namespace arena::referee
