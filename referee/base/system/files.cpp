#include "referee/base/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <cstring>
#include <system_error>

#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

/// Some file systems cannot be synced at all, which is no failure of the write.
bool sync_to_disk(const Descriptor& file) { return ::fsync(file.get()) == 0 || errno == EINVAL; }

void replace_file(const fs::path& path, std::string_view content, unsigned mode, bool sync) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  make_folder(folder);
  const fs::path partial = folder / fmt::format(".partial-{}", ::syscall(SYS_gettid));
  ::unlink(partial.c_str());
  Descriptor file(::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  // A network file system may tell of a full disk only when the file is closed.
  if (!file || !write_all(file.get(), content) || (sync && !sync_to_disk(file)) || ::close(file.release()) != 0 ||
      ::rename(partial.c_str(), path.c_str()) != 0) {
    const int error = errno;
    ::unlink(partial.c_str());
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
  const Descriptor entries(sync ? ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1);
  if (entries && !sync_to_disk(entries)) throw_system_error("cannot write " + path.string());
}

/// A place that may not be written is the user's mistake, and a full disk is the machine's.
[[noreturn]] void refuse_folder(const fs::path& folder, const std::string& doing, int error) {
  if (error == ENOSPC || error == EDQUOT) throw std::system_error(error, std::generic_category(), folder);
  throw InputError(folder, 0, fmt::format("{}: {}", doing, std::strerror(error)));
}

}  // namespace

void throw_system_error(const std::string& doing) { throw std::system_error(errno, std::generic_category(), doing); }

std::string read_file(const std::filesystem::path& path, std::size_t most_mib) {
  const bool is_stdin = path == "-";
  const std::string shown = is_stdin ? "stdin" : path.string();
  const auto unreadable = [&] { return UnreadableFile(shown, 0, std::strerror(errno)); };
  const auto too_large = [&] {
    return InputError(shown, 0, fmt::format("it is larger than the limit of {} MiB", most_mib));
  };

  const Descriptor file(is_stdin ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) throw unreadable();
  if (static_cast<std::size_t>(status.st_size) > most_mib * mebibyte) throw too_large();

  std::string content;
  content.reserve(status.st_size);
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = ::read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw unreadable();
    content.append(buffer.data(), count);
    if (content.size() > most_mib * mebibyte) throw too_large();
  }
  return content;
}

std::string environment_variable(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

void write_file(const fs::path& path, std::string_view content, unsigned mode) {
  replace_file(path, content, mode, true);
}

void write_file_unsynced(const fs::path& path, std::string_view content, unsigned mode) {
  replace_file(path, content, mode, false);
}

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return (weakly_canonical(path) / "").string().starts_with((weakly_canonical(folder) / "").string());
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) refuse_folder(path, "cannot make this folder", error.value());
}

void make_private_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return;
  make_folder(path);
  std::filesystem::permissions(path, std::filesystem::perms::others_all, std::filesystem::perm_options::remove,
                               ignored);
}

Descriptor lock_folder(const fs::path& folder, const char* lock_name) {
  make_private_folder(folder);
  Descriptor lock(::open((folder / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) refuse_folder(folder, "cannot write to this folder", errno);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return lock;
  print_note(fmt::format("waiting for another arena that is writing to {}", folder.string()));
  if (::flock(lock.get(), LOCK_EX) != 0) throw_system_error("cannot lock " + folder.string());
  return lock;
}

}  // namespace arena::referee
