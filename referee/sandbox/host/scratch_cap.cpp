#include "referee/sandbox/host/scratch_cap.hpp"

#include <linux/magic.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>
#include <cstring>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/proc_files.hpp"
#include "referee/sandbox/host/usage.hpp"

namespace arena::host {
namespace {

std::size_t folder_bytes(const Descriptor& folder, int depth) {
  constexpr int deepest = 24;
  constexpr std::size_t block = 4096;
  if (depth > deepest) return std::size_t{1} << 40;
  return sum_over_entries(folder, [&](const char* name) -> std::size_t {
    struct stat status{};
    if (::fstatat(folder.get(), name, &status, AT_SYMLINK_NOFOLLOW) != 0) return 0;
    if (!S_ISDIR(status.st_mode)) return std::max<std::size_t>(block, status.st_size);
    return block + folder_bytes(Descriptor(::openat(folder.get(), name, O_DIRECTORY | O_NOFOLLOW)), depth + 1);
  });
}

/// No less than all that the process has put in files, by calls or through mappings.
std::size_t most_written_by(pid_t process, const std::string& scratch) {
  const ShortText io = read_start(open_proc_entry(process, "io"));
  const ShortText counts = read_start(open_proc_entry(process, "stat"));
  const char* after_name = std::strrchr(counts.data(), ')');
  // gVisor counts no page faults, so it shows nothing of what is written through a mapping.
  if (io.front() == '\0' || after_name == nullptr || field_of(after_name, 8) == 0) return SIZE_MAX;
  // What is written to a mapped file in memory shows only as page faults.
  struct statfs volume{};
  const bool in_memory = ::statfs(scratch.c_str(), &volume) != 0 || volume.f_type == TMPFS_MAGIC;
  const long long page_faults = in_memory ? field_of(after_name, 8) : 0;
  return std::max(value_of(io, "\nwchar:") + page_faults * ::getpagesize(), value_of(io, "\nwrite_bytes:"));
}

/// The deleted files that a process keeps on the disk: open, run, mapped, or on their way through a socket.
class HeldFiles {
 public:
  HeldFiles(pid_t thread, const Order& order) : thread_(thread), scratch_(order.scratch), traced_(order.terms.trace) {
    const Descriptor open_files = open_proc_entry(thread, "fd");
    sum_over_entries(open_files, [&](const char* number) { return look_at_descriptor(open_files, number); });
    count(open_proc_entry(thread, "."), "exe");
    look_at_mappings();
  }

  /// A file whose size the kernel does not tell may be as large as any.
  bool exceed(std::size_t room) const { return some_unmeasured_ || bytes_ > room; }

 private:
  bool is_counted(ino_t inode) const {
    return std::find(inodes_.begin(), inodes_.begin() + files_, inode) != inodes_.begin() + files_;
  }

  /// Returns the kind of file, or 0 if it cannot be looked at.
  mode_t count(const Descriptor& folder, const char* name) {
    struct stat status{};
    if (::fstatat(folder.get(), name, &status, 0) != 0) return 0;
    if (S_ISREG(status.st_mode) && status.st_nlink == 0 && !is_counted(status.st_ino)) {
      bytes_ += status.st_size;
      if (files_ < inodes_.size()) inodes_[files_++] = status.st_ino;
    }
    return status.st_mode;
  }

  int look_at_descriptor(const Descriptor& open_files, const char* number) {
    // A traced job can send no file. One that is in its socket is on its way from the broker.
    if (!S_ISSOCK(count(open_files, number)) || traced_) return 0;
    const Descriptor details(::openat(open_proc_entry(thread_, "fdinfo").get(), number, O_RDONLY));
    some_unmeasured_ |= value_of(read_start(details), "\nscm_fds:") > 0;
    return 0;
  }

  void look_at_mappings() {
    constexpr std::string_view deleted = " (deleted)";
    const Descriptor maps = open_proc_entry(thread_, "maps");
    ShortText block;
    ShortText line;
    std::size_t length = 0;
    for (ssize_t size = 0; (size = ::read(maps.get(), block.data(), block.size())) > 0;) {
      for (const char letter : std::string_view(block.data(), size)) {
        const bool too_long = length + 1 == line.size();
        if (letter != '\n') {
          if (!too_long) line[length++] = letter;
          continue;
        }
        line[length] = '\0';
        const std::string_view text(line.data(), std::exchange(length, 0));
        if ((too_long || text.ends_with(deleted)) && text.find(scratch_) != std::string_view::npos)
          look_at_mapping(line);
      }
    }
  }

  /// `line` begins START-END MODE OFFSET DEVICE INODE. Only root may follow the link to a mapped file.
  void look_at_mapping(const ShortText& line) {
    if (is_counted(field_of(line.data(), 4))) return;
    char* dash = nullptr;
    const unsigned long start = std::strtoul(line.data(), &dash, 16);
    std::array<char, 40> range{};
    std::snprintf(range.data(), range.size(), "%lx-%lx", start, std::strtoul(dash + 1, nullptr, 16));
    if (count(open_proc_entry(thread_, "map_files"), range.data()) == 0 && errno != ENOENT) some_unmeasured_ = true;
  }

  pid_t thread_;
  const std::string& scratch_;
  bool traced_;
  std::array<ino_t, 2 * most_open_files> inodes_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
  bool some_unmeasured_ = false;
};

void look_at_files_as(uid_t user, gid_t group) {
  ::setfsgid(group);
  ::setfsuid(user);
}

}  // namespace

bool scratch_is_overfull(const RunningJob& job) {
  const Order& order = job.order;
  if (order.scratch.empty()) return false;
  const std::size_t cap = order.terms.scratch_mib * mebibyte;
  const std::size_t listed = folder_bytes(Descriptor(::open(order.scratch.c_str(), O_DIRECTORY | O_CLOEXEC)), 0);
  if (listed > cap) return true;

  // In a container even root may look into no process of another user.
  const gid_t own_group = ::getegid();
  if (order.terms.change_user) look_at_files_as(job.user, job.user);
  const bool overfull = most_written_by(job.id, order.scratch) > cap &&
                        HeldFiles(status_of(job.id).living_thread, order).exceed(cap - listed);
  if (order.terms.change_user) look_at_files_as(0, own_group);
  return overfull;
}

}  // namespace arena::host
