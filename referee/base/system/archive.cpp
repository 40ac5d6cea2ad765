#include "referee/base/system/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <memory>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/utf8_locale.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t longest_path = 1024;
constexpr std::size_t longest_part = 255;

/// Windows tools write backslashes, and names in their own code page.
std::string portable_path(const char* raw) {
  if (raw == nullptr) return "";
  std::string path = is_utf8(raw) ? raw : decode_text(raw);
  std::ranges::replace(path, '\\', '/');
  return path;
}

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

/// Keeps the beginning, which may say whose the file is, and the end, which says what it is.
std::string shortened_part(std::string_view part) {
  constexpr std::size_t head_bytes = 160;
  constexpr std::size_t tail_bytes = 24;
  if (part.size() <= longest_part) return std::string(part);
  std::string_view head = part.substr(0, head_bytes);
  std::string_view tail = part.substr(part.size() - tail_bytes);
  while (!is_utf8(head)) head.remove_suffix(1);
  while (!is_utf8(tail)) tail.remove_prefix(1);
  return fmt::format("{}~{:x}~{}", head, std::hash<std::string_view>{}(part), tail);
}

/// A ".." becomes the start of the next part's name, so that the file stays in the folder where its path began.
std::string mended_path(std::string path) {
  if (is_absolute(path)) path.erase(0, path.find('/'));
  const bool too_deep = path.size() > longest_path;
  std::vector<std::string> parts;
  std::size_t length = 0;
  bool joining = false;
  for (const std::string_view part : split(path, "/")) {
    if (joining) {
      parts.back() += fmt::format("_{}", part);
    } else {
      parts.emplace_back(part == ".." ? "__" : part);
    }
    length += part.size() + 1;
    joining = part == ".." || (too_deep && length > longest_path / 2);
  }
  for (std::string& part : parts) part = shortened_part(part);
  return join(parts, "/");
}

enum class BadNames { refuse, mend };

class ArchiveReader {
 public:
  ArchiveReader(std::string name, const ArchiveLimits& limits, BadNames bad_names)
      : name_(std::move(name)), limits_(limits), bad_names_(bad_names) {}

  std::vector<ArchivedFile> read(std::string_view bytes) {
    open(bytes);
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF;) {
      if (status < ARCHIVE_WARN) refuse_damaged();
      take(entry);
    }
    copy_linked_files();
    return mapped(files_, [](auto& by_path) { return std::move(by_path.second); });
  }

 private:
  void open(std::string_view bytes) {
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_tar,
          archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
          archive_read_support_format_raw}) {
      support(archive_.get());
    }
    if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) refuse_damaged();
  }

  void take(archive_entry* entry) {
    const bool lone_file = archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW;
    if (lone_file && archive_filter_count(archive_.get()) < 2) refuse("this archive is damaged");
    const std::string path = lone_file ? std::filesystem::path(name_).stem().string() : checked_path(path_of(entry));
    // Folders and macOS's shadow files cost time too, but a real archive has only a few for each file.
    if (++entries_ > 4 * limits_.most_files + 16) refuse_too_many();
    if (archive_entry_filetype(entry) == AE_IFDIR || path.empty()) return;

    if (const char* target = archive_entry_hardlink(entry)) return add_link(path, {}, target);
    if (const char* target = archive_entry_symlink(entry)) {
      return add_link(path, std::filesystem::path(path).parent_path(), target);
    }
    if (archive_entry_filetype(entry) != AE_IFREG)
      refuse(fmt::format("'{}' is not an ordinary file", excerpt(path, 200)));
    if (archive_entry_is_encrypted(entry) != 0) refuse("this archive needs a password; make it again without one");
    ArchivedFile file{path, content(path, archive_entry_size(entry)), (archive_entry_perm(entry) & 0100) != 0,
                      archive_entry_mtime(entry)};
    if (("/" + path).find("/__MACOSX/") == std::string::npos) add(std::move(file));
  }

  std::string path_of(archive_entry* entry) const {
    const std::string path = portable_path(archive_entry_pathname(entry));
    return bad_names_ == BadNames::mend ? mended_path(path) : path;
  }

  std::string checked_path(const std::string& raw) const {
    const std::string shown = excerpt(raw, 200);
    if (is_absolute(raw)) refuse(fmt::format("'{}' is an absolute path", shown));
    std::vector<std::string> parts;
    for (const std::string_view part : split(raw, "/")) {
      if (part == "..") refuse(fmt::format("'{}' has '..' in its path", shown));
      if (part.size() > longest_part || raw.size() > longest_path)
        refuse(fmt::format("'{}' is too long a name", shown));
      if (part != ".") parts.emplace_back(part);
    }
    return join(parts, "/");
  }

  std::string content(const std::string& path, std::size_t claimed_size) {
    if (claimed_size > limits_.most_mib * mebibyte) charge(path, claimed_size);
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    while (const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size())) {
      if (count < 0) refuse_damaged();
      charge(path, count);
      bytes.append(buffer.data(), count);
    }
    return bytes;
  }

  void add_link(const std::string& path, const std::filesystem::path& from, const char* raw_target) {
    const std::string target = portable_path(raw_target);
    const std::filesystem::path resolved = (from / target).lexically_normal();
    if (is_absolute(target) || (!resolved.empty() && *resolved.begin() == "..")) {
      refuse(fmt::format("'{}' is a link that leaves the archive", excerpt(path, 200)));
    }
    links_[path] = resolved;
  }

  void copy_linked_files() {
    constexpr int longest_chain = 8;
    for (auto [path, target] : links_) {
      for (int hops = 0; hops < longest_chain && links_.contains(target); ++hops) target = links_.at(target);
      const auto found = files_.find(target);
      if (found == files_.end()) continue;
      charge(path, found->second.content.size());
      ArchivedFile copy = found->second;
      copy.path = path;
      add(std::move(copy));
    }
  }

  void add(ArchivedFile file) {
    const std::string path = file.path;
    const auto inside = files_.lower_bound(path + "/");
    bool clashes = inside != files_.end() && inside->first.starts_with(path + "/");
    for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
      clashes = clashes || files_.contains(path.substr(0, slash));
    }
    if (clashes) refuse(fmt::format("'{}' uses one name for both a file and a folder", excerpt(path, 200)));
    files_[path] = std::move(file);
    if (files_.size() > limits_.most_files) refuse_too_many();
  }

  void charge(const std::string& path, std::size_t bytes) {
    if (bytes > limits_.most_mib * mebibyte - unpacked_) {
      refuse(fmt::format("it unpacks to more than the limit of {} MiB, at '{}'", limits_.most_mib, excerpt(path, 200)));
    }
    unpacked_ += bytes;
  }

  [[noreturn]] void refuse(std::string cause) const { throw InputError(name_, 0, std::move(cause)); }
  [[noreturn]] void refuse_too_many() const {
    refuse(fmt::format("it has more than the limit of {} files", limits_.most_files));
  }
  [[noreturn]] void refuse_damaged() const {
    const char* reason = archive_error_string(archive_.get());
    refuse(fmt::format("this archive is damaged: {}", reason != nullptr ? reason : "it ends too soon"));
  }

  std::string name_;
  ArchiveLimits limits_;
  BadNames bad_names_;
  /// libarchive gives no name that the locale cannot spell.
  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::map<std::string, ArchivedFile> files_;
  std::map<std::string, std::string> links_;
  std::size_t entries_ = 0;
  std::size_t unpacked_ = 0;
};

}  // namespace

bool is_archive(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::array signatures = {"PK\x03\x04"sv,  "PK\x05\x06"sv,       "\x1F\x8B\x08"sv, "BZh"sv,
                                     "\xFD\x37zXZ"sv, "\x28\xB5\x2F\xFD"sv, "7z\xBC\xAF"sv,   "Rar!\x1A\x07"sv};
  constexpr std::size_t tar_signature_at = 257;
  return std::ranges::any_of(signatures, [&](std::string_view signature) { return bytes.starts_with(signature); }) ||
         (bytes.size() > tar_signature_at && bytes.substr(tar_signature_at).starts_with("ustar"));
}

std::vector<ArchivedFile> read_archive(const std::string& name, std::string_view bytes, const ArchiveLimits& limits) {
  return ArchiveReader(name, limits, BadNames::refuse).read(bytes);
}

std::vector<ArchivedFile> read_archive_mending_names(const std::string& name, std::string_view bytes,
                                                     const ArchiveLimits& limits) {
  return ArchiveReader(name, limits, BadNames::mend).read(bytes);
}

}  // namespace arena::referee
