#include "referee/base/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cstring>
#include <system_error>

#include "arena/core/errors.hpp"
#include "referee/base/system/descriptor.hpp"

namespace arena::referee {

void throw_system_error(const std::string& doing) { throw std::system_error(errno, std::generic_category(), doing); }

std::string read_file(const std::filesystem::path& path, std::size_t most_mib) {
  const bool is_stdin = path == "-";
  const auto refusal = [&](std::string cause) {
    return InputError(is_stdin ? "stdin" : path.string(), 0, std::move(cause));
  };
  const auto too_large = [&] { return refusal(fmt::format("it is larger than the limit of {} MiB", most_mib)); };

  const Descriptor file(is_stdin ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) throw refusal(std::strerror(errno));
  if (static_cast<std::size_t>(status.st_size) > most_mib * mebibyte) throw too_large();

  std::string content;
  content.reserve(status.st_size);
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = ::read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw refusal(std::strerror(errno));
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

void write_file(const std::filesystem::path& path, std::string_view content, unsigned mode) {
  if (path.has_parent_path()) make_folder(path.parent_path());
  const std::filesystem::path partial = path.parent_path() / fmt::format(".partial-{}", ::gettid());
  ::unlink(partial.c_str());
  const Descriptor file(::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file || !write_all(file.get(), content) || ::rename(partial.c_str(), path.c_str()) != 0) {
    const int error = errno;
    ::unlink(partial.c_str());
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
}

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return (weakly_canonical(path) / "").string().starts_with((weakly_canonical(folder) / "").string());
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw InputError(path.string(), 0, "cannot make this folder: " + error.message());
}

void make_private_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return;
  make_folder(path);
  std::filesystem::permissions(path, std::filesystem::perms::others_all, std::filesystem::perm_options::remove,
                               ignored);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string name = parent / "arena-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace arena::referee
