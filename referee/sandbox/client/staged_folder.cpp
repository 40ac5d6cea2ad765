#include "referee/sandbox/client/staged_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>
#include <cstdlib>
#include <mutex>

#include "arena/core/hash.hpp"
#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

// A staged folder is TEMP/arena-stage-XXXXXX/NAME.
constexpr std::string_view root_prefix = "arena-stage-";
constexpr std::string_view root_suffix = "XXXXXX";
constexpr std::size_t name_bytes = 8;

bool can_hold_jobs(const char* folder) {
  struct statvfs volume{};
  return ::access(folder, W_OK | X_OK) == 0 && ::statvfs(folder, &volume) == 0 && (volume.f_flag & ST_NOEXEC) == 0 &&
         (::geteuid() != 0 || is_open_to_others(folder));
}

const fs::path& temporary_files() {
  static const fs::path folder = [] {
    const std::string chosen = environment_variable("TMPDIR");
    for (const char* candidate : {chosen.c_str(), "/tmp", "/var/tmp", "/dev/shm"}) {
      if (can_hold_jobs(candidate)) return fs::canonical(candidate);
    }
    throw std::runtime_error("there is no folder for temporary files from which programs may run; set TMPDIR to one");
  }();
  return folder;
}

Descriptor try_lock(const fs::path& folder) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  return lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Descriptor();
}

/// A living referee holds a lock on its root, and opens the root to others only once it has that lock.
void clear_abandoned_roots() {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(temporary_files(), ignored)) {
    struct stat status{};
    if (!entry.path().filename().string().starts_with(root_prefix) || ::lstat(entry.path().c_str(), &status) != 0 ||
        status.st_uid != ::geteuid() || (status.st_mode & S_IXOTH) == 0) {
      continue;
    }
    if (const Descriptor lock = try_lock(entry.path())) fs::remove_all(entry.path(), ignored);
  }
}

void make_open_folder(const fs::path& path) {
  if (::mkdir(path.c_str(), 0755) != 0 && errno != EEXIST) throw_system_error("cannot make " + path.string());
  ::chmod(path.c_str(), 0755);
}

std::string random_name() {
  std::array<char, name_bytes> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_system_error("cannot get random bytes");
  return to_hex({bytes.data(), bytes.size()});
}

}  // namespace

/// Holds all the staged folders of this process. Others may pass through it but not list it.
class StagedFolder::Root {
 public:
  static std::shared_ptr<const Root> shared() {
    static std::mutex mutex;
    static std::weak_ptr<const Root> current;
    const std::lock_guard lock(mutex);
    std::shared_ptr<const Root> root = current.lock();
    if (!root) current = root = std::make_shared<const Root>();
    return root;
  }

  Root() {
    clear_abandoned_roots();
    std::string name = (temporary_files() / root_prefix).string().append(root_suffix);
    if (::mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder in " + temporary_files().string());
    path_ = name;
    lock_ = try_lock(path_);
    ::chmod(path_.c_str(), 0711);
  }
  ~Root() { ::rmdir(path_.c_str()); }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  Descriptor lock_;
};

StagedFolder::StagedFolder(const std::vector<ArchivedFile>& files)
    : root_(Root::shared()), path_(root_->path() / random_name()) {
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
  const Descriptor written(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!written || !write_all(written.get(), file.content) ||
      ::fchmod(written.get(), file.executable ? 0755 : 0644) != 0) {
    throw_system_error("cannot write " + target.string());
  }
  return target;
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
  if (text.find(root_prefix) == std::string_view::npos) return std::string(text);
  const std::string start = temporary_files() / root_prefix;
  const std::size_t length = start.size() + root_suffix.size() + 1 + 2 * name_bytes;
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
