#include "referee/base/system/packing.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "referee/base/system/files.hpp"
#include "referee/base/system/utf8_locale.hpp"

namespace arena::referee {
namespace {

/// The start of 2000: zip cannot hold a time before 1980.
constexpr time_t fixed_time = 946'684'800;

la_ssize_t append_block(archive* /*writer*/, void* bytes, const void* block, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string write_archive(const ArchivedFiles& files, Packing packing) {
  const Utf8Locale locale;
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN)
      throw std::runtime_error(std::string("cannot pack: ") + archive_error_string(writer.get()));
  };
  check(packing == Packing::zip ? archive_write_set_format_zip(writer.get())
                                : archive_write_set_format_gnutar(writer.get()));
  if (packing == Packing::tar_gz) {
    check(archive_write_add_filter_gzip(writer.get()));
    check(archive_write_set_options(writer.get(), "gzip:compression-level=3,gzip:!timestamp"));
  }
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &bytes, nullptr, append_block, nullptr));
  for (const ArchivedFile& file : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(file.content));
    archive_entry_set_mtime(entry.get(), fixed_time, 0);
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), file.content.data(), file.content.size()));
  }
  check(archive_write_close(writer.get()));
  return bytes;
}

void add_files(ArchivedFiles& files, const fs::path& source, const fs::path& name) {
  if (!fs::is_directory(source)) {
    const bool executable = (fs::status(source).permissions() & fs::perms::owner_exec) != fs::perms::none;
    files.push_back({name, read_file(source), executable});
    return;
  }
  std::vector<fs::path> entries{fs::directory_iterator(source), fs::directory_iterator()};
  std::sort(entries.begin(), entries.end());
  for (const fs::path& entry : entries) {
    const std::string child = entry.filename();
    if (!child.starts_with('.') && child != "__pycache__") add_files(files, entry, name / child);
  }
}

}  // namespace arena::referee
