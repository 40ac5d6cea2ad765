#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <mutex>
#include <random>
#include <set>

#include "referee/base/system/files.hpp"
#include "referee/base/system/interruption.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view name_pattern = "arena-temp-########-XXXXXX";

Descriptor try_lock(const fs::path& folder) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  return lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Descriptor();
}

/// A living process holds a lock on each of its folders, and makes one sticky only once it has that lock.
void clear_abandoned(const fs::path& parent) {
  std::error_code ignored;
  for (fs::directory_iterator entry(parent, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    struct stat status{};
    if (name.size() != name_pattern.size() || !name.starts_with(name_pattern.substr(0, name_pattern.find('#'))) ||
        ::lstat(entry->path().c_str(), &status) != 0 || status.st_uid != ::geteuid() ||
        (status.st_mode & S_ISVTX) == 0) {
      continue;
    }
    if (const Descriptor lock = try_lock(entry->path())) fs::remove_all(entry->path(), ignored);
  }
}

void prepare_parent(const fs::path& parent) {
  static std::mutex mutex;
  static std::set<fs::path> prepared;
  const std::scoped_lock lock(mutex);
  if (!prepared.insert(parent).second) return;
  clear_abandoned(parent);
  remove_at_abrupt_end(fs::absolute(parent / TemporaryFolder::name_prefix()));
}

}  // namespace

const std::string& TemporaryFolder::name_prefix() {
  static const std::string prefix = fmt::format("arena-temp-{:08x}-", std::random_device()());
  return prefix;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  prepare_parent(parent);
  std::string name = parent / (name_prefix() + "XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder in " + parent.string());
  path_ = name;
  lock_ = try_lock(path_);
  if (lock_) ::fchmod(lock_.get(), S_ISVTX | S_IRWXU);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace arena::referee
