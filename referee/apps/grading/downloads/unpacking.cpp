#include "referee/apps/grading/downloads/unpacking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/system/mended_archive.hpp"

namespace arena::referee::grading {
namespace {

constexpr ArchiveLimits download_limits{.most_mib = 4096, .most_files = 500'000};

/// Whether a build would pass over this file of the download in `top`.
bool is_beside_the_point(const fs::path& file, const fs::path& top) {
  if (is_document(file)) return true;
  fs::path path = top;
  for (const fs::path& part : file) {
    std::error_code absent;
    if (is_hidden(part) || fs::exists(path / "pyvenv.cfg", absent)) return true;
    path /= part;
  }
  return false;
}

/// One that cannot be opened may have some.
bool may_hold_code(const fs::path& archive) {
  try {
    const std::vector<ArchivedFile> files = read_archive(archive, read_file(archive), {});
    return std::ranges::any_of(files, [](const ArchivedFile& file) { return is_code(file.path); });
  } catch (const std::exception&) {
    return true;
  }
}

}  // namespace

Gaps unpack_download(const fs::path& archive, const fs::path& into) {
  const MendedArchive unpacked =
      read_mended_archive(archive, read_file(archive, download_limits.most_mib), download_limits);
  make_folder(into);
  for (const ArchivedFile& file : unpacked.files)
    write_file_unsynced(into / file.path, file.content, file.executable ? 0777 : 0666);
  Gaps gaps;
  for (const auto& [path, cause] : unpacked.losses) {
    std::error_code clash;
    fs::create_directories((into / path).parent_path(), clash);
    if (!clash && !fs::exists(into / path)) write_file_unsynced(into / path, "");
    if (is_beside_the_point(path, into)) continue;
    for (fs::path part = path; !part.empty(); part = part.parent_path()) gaps.try_emplace(into / part, cause);
  }
  return gaps;
}

void look_inside(Handin& handin) {
  if (handin.refusal || !is_folder(handin.path)) return;
  Paths archives;
  for (const fs::path& entry : entries_of(handin.path)) {
    if (is_code(entry) || is_folder(entry)) return;
    if (!is_link(entry) && is_packed(entry)) archives.push_back(entry);
  }
  if (archives.empty()) return;
  handin.path = archives.back();
  if (archives.size() == 1) return;
  std::erase_if(archives, std::not_fn(may_hold_code));
  const auto is_like_first = [&](const fs::path& other) {
    return head_of(other, SIZE_MAX) == head_of(archives[0], SIZE_MAX);
  };
  if (!std::ranges::all_of(archives, is_like_first)) {
    const auto names = mapped(archives, [](const fs::path& path) { return path.filename().string(); });
    return handin.withhold(
        fmt::format("{} each hold a program; remove all but one from the download", join(names, " and ")));
  }
  if (!archives.empty()) handin.path = archives.back();
  handin.notes.push_back(fmt::format("of the archives, {} was graded", handin.path.filename().string()));
}

}  // namespace arena::referee::grading
